"""The public pages that only read."""
