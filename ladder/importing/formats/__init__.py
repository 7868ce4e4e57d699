"""A file's bytes as numbered lines of text cells."""
