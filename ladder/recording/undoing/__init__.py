"""Taking changes back. Undoing is an edit too, so it can be undone in turn."""
