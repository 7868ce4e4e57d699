"""Results in, finished rows out. No database, clock or framework: the day is an argument."""
