"""Reading each line of a table as a game."""
