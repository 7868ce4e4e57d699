"""The one way to add, correct, delete and merge, and the form that enters a result."""
