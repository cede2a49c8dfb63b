models:
  - name: int_cards
    description: One row is one card of the stock as it last landed.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}

  - name: int_ledger
    description: One row is one entry of the ledger as it last landed, under the name that its card has now.
    data_tests:
      - unique_key: {arguments: {columns: [entry_number]}}

  - name: int_anchors
    description: >-
      One row is one anchor that quotes a page, with whether the page still holds its words, or one that stands only on
      a passed check. Anchors that measure a number of the study are checked in stock_cards.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}
