version: 2

models:
  - name: int_lookups
    description: One row is one URL's latest resolved look-up in the Wayback Machine, or else its latest.
    data_tests:
      - unique_key: {arguments: {columns: [url]}}
