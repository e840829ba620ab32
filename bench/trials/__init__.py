"""Trials of the worker and the commands, against the practice forum over loopback HTTP."""
