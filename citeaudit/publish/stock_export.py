"""What stock.json holds: the marts of the stock, the ledger's records, and what changed since the last edition."""

import json
import re
from typing import Any

from citeaudit.publish.anchor_words import in_words
from citeaudit.publish.first_screen import ranked_engines
from citeaudit.publish.marts import Marts

Stock = dict[str, Any]
Ledger = list[dict[str, Any]]

TERMS = ("falls_when", "key", "url", "span", "breaking_point")
_HEADLINES = ("pair_pass.latest.all.all", "claim_pass.latest.all.all")
_ORDER = "list_position(['question', 'derivation', 'tradeoff', 'anchor'], card_type), card_id"


def standings(marts: Marts) -> Stock:
    """The part that `stock status` shows too."""
    evidence = {row["card_id"]: row for row in marts.rows("from stock_anchors")}
    cards = [
        json.loads(row.pop("card")) | row | {"evidence": evidence.get(row["card_id"])}
        for row in marts.rows(f"from stock_cards order by {_ORDER}")
    ]
    falls = marts.rows("from stock_falls order by seen_at, card_id")
    return _as_json(
        {
            "cards": [_worded(card) for card in cards],
            "falls": [fall | {"card": _worded(json.loads(fall["card"]))} for fall in falls],
            "checks": marts.rows("from stock_checks order by entry_number"),
            "findings": marts.rows("from stock_findings order by entry_number"),
        }
    )


def export(marts: Marts, about: dict[str, Any], ledger: Ledger, before: Stock | None) -> Stock:
    def following(kind: str, field: str, number: int) -> Ledger:
        return [entry for entry in ledger if entry["kind"] == kind and entry.get(field) == number]

    stock: Stock = about | {
        "headlines": {key: marts.numbers[key] for key in _HEADLINES if key in marts.numbers},
        "headline_basis": {
            "snapshot": marts.latest_snapshot,
            "engines": ranked_engines(marts, marts.latest_snapshot),
            "confidence": marts.numbers["setting.confidence"]["value"],
            "reviewed_pass": marts.numbers.get("reviewed_pass.latest.all.all"),
            "review_changed": marts.numbers.get("review_changed.latest.all.all"),
        },
        **standings(marts),
        "health": marts.rows("from stock_health order by card_type = 'all', card_type"),
        "proposals": [
            entry | {"decisions": {d["card"]: d for d in following("decision", "proposal", entry["number"])}}
            for entry in ledger
            if entry["kind"] == "proposal"
        ],
        "comparisons": [
            entry
            | {
                kind: next(iter(following(kind, "comparison", entry["number"])), None)
                for kind in ("preference", "opening")
            }
            for entry in ledger
            if entry["kind"] == "seal"
        ],
        "strangers": [entry for entry in ledger if entry["kind"] == "stranger"],
        "ledger_lines": len(ledger),
    }
    stock["other_titles"] = _other_titles(before or {}, stock)
    stock["changes"] = _changes(before, stock, ledger) if before else None
    return _as_json(stock)


def _as_json(stock: Stock) -> Stock:
    plain: Stock = json.loads(json.dumps(stock, default=str))
    return plain


def _worded(card: dict[str, Any]) -> dict[str, Any]:
    return card | in_words(card)


def _other_titles(before: Stock, stock: Stock) -> dict[str, str]:
    """Of the cards that are named but not there: those that were removed, or only proposed."""
    titles = {
        change["card"]: title
        for proposal in stock["proposals"]
        for change in proposal["changes"]
        if (title := _title_in(change["text"] or ""))
    }
    titles |= before.get("other_titles", {}) | {fall["card_id"]: fall["title"] for fall in stock["falls"]}
    titles |= {card["id"]: card["title"] for card in before.get("cards", ())}
    present = {card["id"] for card in stock["cards"]}
    return {card_id: title for card_id, title in titles.items() if card_id not in present}


def _title_in(text: str) -> str | None:
    """A proposed card's title, if it is on one line and needs no unescaping."""
    found = re.search(r"""(?m)^title: +(?:"([^"\\\n]+)"|'([^'\n]+)'|([^\s"'|>&*!].*?)) *$(?!\n )""", text)
    return found and (found[1] or found[2] or found[3])


def _changes(before: Stock, after: Stock, ledger: Ledger) -> dict[str, Any]:
    old, new = ({card["id"]: card for card in stock["cards"]} for stock in (before, after))
    both = [card_id for card_id in new if card_id in old]
    gone = {card["content_hash"]: card_id for card_id, card in old.items() if card_id not in new}
    edited = [card_id for card_id in both if old[card_id]["content_hash"] != new[card_id]["content_hash"]]
    entries = [entry for entry in ledger[before["ledger_lines"] :] if entry["kind"] != "edition"]
    return {
        "added": [card_id for card_id in new if card_id not in old],
        "removed": [card_id for card_id in old if card_id not in new],
        "edited": edited,
        "standing": {
            c: [old[c]["standing"], new[c]["standing"]] for c in both if old[c]["standing"] != new[c]["standing"]
        },
        "headlines": {
            key: [before["headlines"].get(key), entry]
            for key, entry in after["headlines"].items()
            if before["headlines"].get(key) != entry
        },
        "new_ledger_lines": [entry["number"] for entry in entries],
        "renamed": {gone[h]: c for c in new if c not in old and (h := new[c]["content_hash"]) in gone},
        "terms": {
            c: {term: [old[c].get(term), new[c].get(term)] for term in TERMS if old[c].get(term) != new[c].get(term)}
            for c in edited
        },
        "acts": _acts(entries, ledger, after),
    }


def _acts(entries: Ledger, ledger: Ledger, stock: Stock) -> Ledger:
    """Who did what to which card, under the name that the card has now."""
    cards = {row["entry_number"]: row["card_id"] for row in (*stock["checks"], *stock["findings"])}
    return [
        {name: entry.get(name) for name in ("number", "at", "kind", "identity", "verdict")}
        | {
            "cards": [change["card"] for change in entry.get("changes", ())]
            or list(filter(None, [cards.get(entry.get("finding", entry["number"]), entry.get("card"))])),
            "question": ledger[(entry.get("comparison") or entry["number"]) - 1].get("question"),
        }
        for entry in entries
    ]
