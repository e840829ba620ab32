"""A forum's pages as posts and messages. It reads and logs in, and never posts."""
