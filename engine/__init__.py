"""The rules and the reading of what players write. Pure: the clock, dice and I/O are passed in."""
