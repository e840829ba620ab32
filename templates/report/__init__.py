"""The after-action report: worded once as plain text, and then laid out as a post or as a page."""
