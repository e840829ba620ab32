"""The drafts: Jinja templates, their renderer and each forum's markup."""
