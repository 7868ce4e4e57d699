"""A members' list: names, with where each of them starts."""
