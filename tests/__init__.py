"""Tests, real-data validation, and the stand-ins that they share."""
