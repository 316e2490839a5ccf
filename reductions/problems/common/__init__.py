"""What several problems share: text, solutions, search, and games."""
