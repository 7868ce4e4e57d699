"""The columns of Ladder's own results file."""

REQUIRED = ("played_at", "player_a", "player_b", "result")
# Every export starts with these.
COLUMNS = (
    *(*REQUIRED, "partner_a", "partner_b", "game", "ranked", "score", "variant"),
    *("board_size", "handicap", "moves", "timeout", "notes"),
)
_ENDINGS = {"player_a": "a", "player_b": "b", "partner_a": "partner_a", "partner_b": "partner_b"}
# The columns for each seat's public name and starting rating.
PUBLIC_NAMES = {seat: f"public_name_{ending}" for seat, ending in _ENDINGS.items()}
START_RATINGS = {seat: f"start_rating_{ending}" for seat, ending in _ENDINGS.items()}
