"""How files write words, numbers and dates."""
