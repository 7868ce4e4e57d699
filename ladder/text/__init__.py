"""Text that people type: names, scores and spreadsheet cells."""
