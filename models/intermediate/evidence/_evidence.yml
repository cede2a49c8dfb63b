models:
  - name: int_text_hints
    description: >-
      The words that a cited URL points at with #:~:text=. One row is one such run of words for one pair.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id, hint]}}

  - name: int_lacking_figures
    description: >-
      The figures that none of a claim's own pages has, even as a rounding. One row is one figure of one claim.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id, figure, value]}}

  - name: int_readings_wanted
    description: >-
      What is to be read. One row is one claim and one page text. Claims with the same wording share a reading_id.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id, content_id]}}

  - name: int_readings
    description: >-
      What a page says of a claim, as the models in steps/ work it out. One row is one wording of a claim and one page
      text. A page that is not the cited one has only the details that are figures.
    data_tests:
      - unique_key: {arguments: {columns: [reading_id]}}

  - name: int_details
    description: >-
      The details of each reading. One row is one detail of one claim on one page text.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id, content_id, detail_number]}}

  - name: int_findings
    description: >-
      The finding, with the rule that gave it. One row is one pair.
    data_tests:
      - unique_key: {arguments: {columns: [pair_id]}}

  - name: int_elsewhere
    description: >-
      Where else the answer's sources have what a claim's own pages lack. One row is one claim that lacks a figure.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id]}}

  - name: int_claim_findings
    description: >-
      The finding of a claim's best pair. One row is one claim.
    data_tests:
      - unique_key: {arguments: {columns: [claim_id]}}
