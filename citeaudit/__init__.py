"""The citeaudit command, and what ingest and publish share: the study folder, its settings and its database."""
