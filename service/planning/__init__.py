"""Setting a game up in steps, with no file to edit."""
