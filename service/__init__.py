"""The GM's files, the operations on a game, and the worker."""
