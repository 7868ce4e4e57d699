"""The columns of Ladder's own results file."""

REQUIRED = ("played_at", "player_a", "player_b", "result")
# Every export starts with these.
COLUMNS = (
    *(*REQUIRED, "partner_a", "partner_b", "game", "ranked", "score", "variant"),
    *("board_size", "handicap", "moves", "timeout", "notes"),
)
