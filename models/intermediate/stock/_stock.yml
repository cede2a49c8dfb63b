models:
  - name: int_cards
    description: One row is one card of the stock as it last landed.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}

  - name: int_ledger
    description: One row is one entry of the ledger as it last landed, under the name that its card has now.
    data_tests:
      - unique_key: {arguments: {columns: [entry_number]}}

  - name: int_renamed_cards
    description: One row is a name that a card once had, with the one that it has now.
    data_tests:
      - unique_key: {arguments: {columns: [old_id]}}

  - name: int_card_paths
    description: One row is a card and either itself or a card that it rests on, with the shortest path from that one.
    data_tests:
      - unique_key: {arguments: {columns: [card_id, base_id]}}

  - name: int_anchors
    description: >-
      One row is one anchor that quotes a page, with whether the page still holds its words, or one that stands only on
      a passed check. Anchors that measure a number of the study are checked in stock_anchors.
    data_tests:
      - unique_key: {arguments: {columns: [card_id]}}
