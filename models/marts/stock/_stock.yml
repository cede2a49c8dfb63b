models:
  - name: stock_cards
    description: The standing of each finding. One row is one card.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}
    columns:
      - {name: card_id, data_type: varchar, description: "{{ doc('card_id') }}"}
      - {name: card_type, data_type: varchar, description: "{{ doc('card_type') }}"}
      - {name: title, data_type: varchar, description: Its title.}
      - {name: author, data_type: varchar, description: Who wrote it.}
      - {name: family, data_type: varchar, description: "human, or the maker of the author's model. Several are joined by commas."}
      - {name: content_hash, data_type: varchar, description: The SHA-256 of its text.}
      - {name: standing, data_type: varchar, description: "standing, fallen, undermined (it rests on a fallen anchor), unverified (it is, or rests on, an anchor that could not be checked) or incomplete."}
      - {name: fallen_paths, data_type: "varchar[]", description: "For each fallen anchor beneath it, the cards from that anchor to this one."}
      - {name: unverified_paths, data_type: "varchar[]", description: The same for each unverified anchor.}
      - {name: superseded_by, data_type: "varchar[]", description: The cards that say they supersede it.}
      - {name: anchor_finding, data_type: varchar, description: "For an anchor, what this build found."}
      - {name: measured_value, data_type: double, description: "For a measured anchor, the value that its condition tests."}
      - {name: fetched_at, data_type: timestamp, description: "For a quoted anchor, when the fetch that decides it was made, in UTC."}
      - {name: check_status, data_type: varchar, description: "unchecked, passed, stale or failed. An author cannot pass their own card."}
      - {name: open_findings, data_type: bigint, description: Findings of attacks that the owner has not answered.}
      - {name: card, data_type: varchar, description: "The whole card, as JSON."}
      - {name: checked_at, data_type: timestamp, description: "When the check that decides check_status was recorded, in UTC."}
      - {name: is_moved, data_type: boolean, description: "Whether its terms were changed after it fell. stock_falls has the old and the new."}
      - {name: failed_paths, data_type: "varchar[]", description: "For each card beneath it with an open failed check, the cards from that one to this one."}
      - {name: superseded_paths, data_type: "varchar[]", description: "The same for each superseded card."}
      - {name: moved_paths, data_type: "varchar[]", description: "The same for each anchor that was moved after a fall."}
      - {name: disputed_paths, data_type: "varchar[]", description: "The same for each card with an open finding."}
      - {name: incomplete_paths, data_type: "varchar[]", description: "The same for each incomplete tradeoff."}
      - {name: dependents, data_type: "varchar[]", description: "The cards that rest on it, at any distance."}

  - name: stock_anchors
    description: The evidence on which each anchor stands or falls. One row is one anchor.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}
    columns:
      - {name: card_id, data_type: varchar, description: "{{ doc('card_id') }}"}
      - {name: anchor_status, data_type: varchar, description: "holds, fallen, unverified, or as_checked for one that stands only on a passed check."}
      - {name: finding, data_type: varchar, description: "What this build found."}
      - {name: measured_value, data_type: double, description: "For a measured anchor, the value that its condition tests."}
      - {name: snapshot, data_type: date, description: "The snapshot that its key measures. Null for a figure of the whole study."}
      - {name: unit, data_type: varchar, description: "What n counts."}
      - {name: counts, data_type: varchar, description: "What k counts, for a metric of metrics.csv."}
      - {name: k, data_type: bigint, description: "The k of its key in this build."}
      - {name: n, data_type: bigint, description: "The n of its key."}
      - {name: rate, data_type: double, description: "The rate of its key. Null if the figure is not a proportion."}
      - {name: value, data_type: double, description: "The value of its key. Null for a proportion."}
      - {name: ci_low, data_type: double, description: "The lower end of its key's interval."}
      - {name: ci_high, data_type: double, description: "The upper end of its key's interval."}
      - {name: fetched_at, data_type: timestamp, description: "For a quoted anchor, when the fetch that decides it was made, in UTC."}
      - {name: is_imported, data_type: boolean, description: "Whether that copy was imported. It may then be older than fetched_at."}
      - {name: last_fetched_at, data_type: timestamp, description: "When the source was last tried. It is later than fetched_at if a fall outlasts a failed fetch."}
      - {name: page_note, data_type: varchar, description: "Why the page could not be read, or not whole, in the words of reason_words.csv."}

  - name: stock_falls
    description: >-
      Falls that an edit would otherwise hide. One row is one set of terms on which an anchor fell, and which it no
      longer has.
    data_tests:
      - unique_key: {arguments: {columns: [card_id, content_hash]}}
    columns:
      - {name: card_id, data_type: varchar, description: "{{ doc('card_id') }}"}
      - {name: content_hash, data_type: varchar, description: "The hash of the text that fell."}
      - {name: title, data_type: varchar, description: "Its title then."}
      - {name: seen_at, data_type: timestamp, description: "When an edition, or else a build, showed it fallen, in UTC."}
      - {name: edition, data_type: varchar, description: "The first edition that showed it. Null if it was edited before any did."}
      - {name: is_removed, data_type: boolean, description: "Whether the card is gone."}
      - {name: moved, data_type: "varchar[]", description: "Those of falls_when, key, url and span that differ now. A span counts only for a quoted anchor."}
      - {name: old_falls_when, data_type: varchar, description: "Its falls_when when it fell."}
      - {name: new_falls_when, data_type: varchar, description: "Its falls_when now."}
      - {name: old_key, data_type: varchar, description: "Its key when it fell."}
      - {name: new_key, data_type: varchar, description: "Its key now."}
      - {name: old_url, data_type: varchar, description: "Its url when it fell."}
      - {name: new_url, data_type: varchar, description: "Its url now."}
      - {name: old_span, data_type: varchar, description: "Its span when it fell."}
      - {name: new_span, data_type: varchar, description: "Its span now."}
      - {name: card, data_type: varchar, description: "The card and what was found for it when it fell, as JSON."}

  - name: stock_checks
    description: The ledger of checks. One row is one check of one card.
    data_tests:
      - unique_key: {arguments: {columns: [entry_number]}}
    columns:
      - {name: entry_number, data_type: integer, description: "{{ doc('entry_number') }}"}
      - {name: recorded_at, data_type: timestamp, description: "{{ doc('recorded_at') }}"}
      - {name: card_id, data_type: varchar, description: "{{ doc('card_id') }}"}
      - {name: card_type, data_type: varchar, description: "The card's type, or `removed`."}
      - {name: content_hash, data_type: varchar, description: "The hash of the card's text when it was checked."}
      - {name: identity, data_type: varchar, description: Who checked.}
      - {name: family, data_type: varchar, description: "human, or the maker of the checker's model."}
      - {name: method, data_type: varchar, description: How they checked.}
      - {name: verdict, data_type: varchar, description: pass or fail.}
      - {name: reason, data_type: varchar, description: "The checker's note."}
      - {name: cost_usd, data_type: double, description: "What the check cost, if recorded."}
      - {name: is_independent, data_type: boolean, description: Whether the checker is not the author.}
      - {name: is_other_family, data_type: boolean, description: Whether they have no family in common.}
      - {name: is_stale, data_type: boolean, description: Whether the card has since been edited or removed.}
      - {name: is_first_check, data_type: boolean, description: "Whether it is the card's first check by someone else."}
      - {name: is_open_failure, data_type: boolean, description: "Whether it failed, and no one but the author has passed the card since. A pass of another text does not clear the text that failed."}

  - name: stock_findings
    description: What attacks found. One row is one verdict or one missed measurement.
    data_tests:
      - unique_key: {arguments: {columns: [entry_number]}}
    columns:
      - {name: entry_number, data_type: integer, description: "{{ doc('entry_number') }}"}
      - {name: recorded_at, data_type: timestamp, description: "{{ doc('recorded_at') }}"}
      - {name: about, data_type: varchar, description: "derivation, scope or missed."}
      - {name: card_id, data_type: varchar, description: "{{ doc('card_id') }}"}
      - {name: identity, data_type: varchar, description: The model that attacked.}
      - {name: family, data_type: varchar, description: Its maker.}
      - {name: verdict, data_type: varchar, description: "holds, narrows, fails or missing."}
      - {name: reason, data_type: varchar, description: "The attacker's reason."}
      - {name: status, data_type: varchar, description: "no_fault, open, applied or refused."}
      - {name: answered_by, data_type: varchar, description: The owner who answered.}
      - {name: answer, data_type: varchar, description: "What was changed, or the error in the finding."}
      - {name: answered_at, data_type: timestamp, description: "When the answer was recorded, in UTC."}
      - {name: stale_reason, data_type: varchar, description: "card_rewritten, parent_rewritten (a card that the attacker read with it) or card_removed. Null if none applies."}
      - {name: is_stale, data_type: boolean, description: "Whether the verdict is on cards that are no longer as the attacker read them."}

  - name: stock_health
    description: How often cards fail. One row is one card type, or all.
    data_tests:
      - unique_key: {arguments: {columns: [card_type]}}
    columns:
      - {name: card_type, data_type: varchar, description: "A type, `removed` for checked cards that are gone, or `all`."}
      - {name: cards, data_type: bigint, description: How many cards.}
      - {name: marked_cards, data_type: bigint, description: Cards that have fallen or are undermined.}
      - {name: open_failures, data_type: bigint, description: Cards with an open failed check.}
      - {name: k, data_type: bigint, description: Cards that failed their first independent check.}
      - {name: n, data_type: bigint, description: Cards that have had one.}
      - {name: rate, data_type: double, description: "{{ doc('rate') }}"}
      - {name: ci_low, data_type: double, description: "{{ doc('ci_low') }}"}
      - {name: ci_high, data_type: double, description: "{{ doc('ci_high') }}"}
      - {name: cost_usd, data_type: double, description: The cost recorded in the ledger. Null if none is.}
      - {name: tokens, data_type: bigint, description: The tokens recorded in the ledger.}
