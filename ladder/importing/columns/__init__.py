"""Finding the table in a file, and what each of its columns means."""
