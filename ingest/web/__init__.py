"""Fetching cited pages and reading their bytes."""
