"""Telling the club's chat of results, corrections and disputes."""
