"""Files that a person already has."""
