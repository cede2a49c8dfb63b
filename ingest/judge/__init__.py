"""A model's second opinion on claims and their pages."""
