"""The wall display: a board, or tonight's pairings."""
