"""What a game stores, in one SQLite file."""
