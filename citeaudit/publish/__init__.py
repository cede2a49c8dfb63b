"""Marts, rendered as a report, exports and editions. Nothing here computes a figure."""
