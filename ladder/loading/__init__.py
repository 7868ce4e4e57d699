"""Reading the club for a replay: its ladders, their results, and who is on them."""
