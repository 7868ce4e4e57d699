"""The write API. It speaks English, as the downloads do."""
