models:
  - name: int_successions
    description: >-
      One row is one answer, with the same engine's last answer to its question.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id]}}

  - name: int_reworded_sentences
    description: >-
      One row is one sentence with a number, on one side of a succession.

  - name: int_amounts
    description: >-
      One row is one number or range of such a sentence.

  - name: int_described_amounts
    description: >-
      One row is one amount on one side of a succession, with the words that say what it is about.
    data_tests:
      - unique_key: {arguments: {columns: [later_answer_id, side, place]}}

  - name: int_newly_named_amounts
    description: One row is one amount whose clause names something that the other answer does not.

  - name: int_figure_links
    description: >-
      One row is two amounts, of successive answers, that are about the same thing. `ruling` says why.
    data_tests:
      - unique_key: {arguments: {columns: [answer_id, place]}}

  - name: int_worse_findings
    description: >-
      One row is one pair whose finding is worse than that of the same claim in the answer before.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id, url]}}
