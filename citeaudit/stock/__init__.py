"""The evidence stock: cards, their ledger, and the acts that add to it."""
