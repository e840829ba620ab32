"""What `wolfclerk run` serves over HTTP."""
