models:
  - name: int_judge_sample
    description: One row is one pair with a live page, drawn for the judges.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id]}}

  - name: int_judge_replies
    description: >-
      One row is one reply of a judge, with the label and quotation read from it. `status` says whether it can be used.
    data_tests:
      - unique_key: {arguments: {columns: [verdict_id]}}

  - name: int_local_verdicts
    description: One row is one local judge's score for one pair's present evidence, with the verdict that it makes.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id, judge]}}

  - name: int_labels
    description: >-
      One row is one imported label. Its claim and URL are cleaned as an answer's are, and each labeller has one
      spelling.
    data_tests:
      - unique_key: {arguments: {columns: [label_id]}}

  - name: int_verdicts
    description: >-
      One row is one judge's reply or score, or one imported label, on one pair that it fits. `is_latest` marks the labeller's last
      word on the pair.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id, label_id]}}

  - name: int_ratings
    description: >-
      One row is one rater's label for one pair. Each judge is a rater, and all people together are one, by their
      commonest label.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id, rater]}}

  - name: int_predictions
    description: One row is what one judge or one rung says of one pair, to be set against people's labels.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id, rater]}}

  - name: int_support_counts
    description: >-
      One row is one answer's supported pairs and claims, by one rater and under one convention for partial support and
      unreadable pages.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, rater, convention]}}
