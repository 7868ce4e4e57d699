"""Club night: who is here, the pairings, and a result for each board."""
