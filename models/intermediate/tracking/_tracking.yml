models:
  - name: int_tracked_answers
    description: >-
      One row is one answer under one scope, headline or unrestricted. `reason` is `used`, `repeat`, or why tracking
      leaves it out.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, scope]}}

  - name: int_watched_answers
    description: >-
      One row is one answer in which brands and changes are followed.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id]}}

  - name: int_answer_passages
    description: >-
      One row is one sentence of an answer, or one name that it gives as a link on a line of its own, with the URLs cited
      for it.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, passage_number]}}

  - name: int_published_names
    description: >-
      One row is one name that the agreement study's rule finds in one answer. `kept_as` says which of its tests passed.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, canonical]}}

  - name: int_name_runs
    description: One row is one run of capitalised words in a sentence, with where it stands.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, position]}}

  - name: int_name_candidates
    description: >-
      One row is one run that may be a name, without an opening word such as "The".
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, position]}}

  - name: int_ordinary_words
    description: One row is one word that a seed calls ordinary, or that several answers write in lower case.
    data_tests:
      - unique_key: {arguments: {columns: [word]}}

  - name: int_strict_names
    description: >-
      One row is one candidate of one answer that the strict rule takes, because it is more than a place, a heading or
      the question's own words.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, canonical]}}

  - name: int_listed_names
    description: One row is one spelling of a name in brands.csv, name_aliases.csv or name_exceptions.csv.
    data_tests:
      - unique_key: {arguments: {columns: [spelling]}}

  - name: int_listed_forms
    description: >-
      One row is one way to write a listed name, with the capitals that it needs.
    data_tests:
      - unique_key: {arguments: {columns: [canonical, lower_form, exact_form, needs_initials]}}

  - name: int_listed_mentions
    description: >-
      One row is one mention of a listed name, with the passages that it stands in.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, canonical, position]}}

  - name: int_names
    description: >-
      One row is one name in one answer under one rule. Names that turn up in many niches are left out, unless a seed
      lists them.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, rule, canonical]}}

  - name: int_name_sets
    description: >-
      One row is the list of names in one tracked answer or repeat, under one scope and one rule. It may be empty.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, scope, rule]}}

  - name: int_engine_pairs
    description: >-
      One row is two engines' answers to one question on one day, with the names that they share under one scope and one
      rule.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id_a, answer_id_b, scope, rule]}}

  - name: int_name_changes
    description: >-
      One row is one answer set against the same engine's answer of the day before or, for a repeat, of the same day,
      under one scope and one rule.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, earlier_answer_id, scope, rule]}}
