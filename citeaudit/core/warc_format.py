"""What the export and the import of WARC files agree on."""

# Holds what WARC has no field for: the cited URL, its redirects, its snapshot, and a failure without a response.
FACTS_HEADER = "Citeaudit-Fetch"
