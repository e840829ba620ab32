"""The Vampire infection game."""
