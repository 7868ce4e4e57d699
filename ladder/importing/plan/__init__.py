"""Comparing a file's games with the club's, and saving the difference."""
