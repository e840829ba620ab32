"""The commands: a thin face on the service layer."""
