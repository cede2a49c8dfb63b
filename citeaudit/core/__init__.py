"""What every other part shares: errors, ids, secrets, the terminal, a study with its settings and database, files."""
