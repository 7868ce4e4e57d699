"""The one way to write results and players. Nothing here knows HTTP."""
