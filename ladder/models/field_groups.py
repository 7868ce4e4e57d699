"""The fields of `Match` in named groups. Forms, files and the API take their lists from these."""

SEATS = ("player_a", "partner_a", "player_b", "partner_b")
REPLAY_ORDER = ("played_on", "place", "id")
