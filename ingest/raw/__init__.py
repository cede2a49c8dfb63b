"""The append-only `raw` schema, and the spool that feeds it."""
