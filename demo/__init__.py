"""A practice forum and the game on it."""
