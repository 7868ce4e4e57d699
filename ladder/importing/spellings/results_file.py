"""The columns of Ladder's own results file."""

REQUIRED = ("played_at", "player_a", "player_b", "result")
# Every export starts with these.
COLUMNS = (
    *(*REQUIRED, "partner_a", "partner_b", "game", "ranked", "score", "variant"),
    *("board_size", "handicap", "moves", "timeout", "notes"),
)
# The column for each seat's public name.
PUBLIC_NAMES = {
    "player_a": "public_name_a",
    "player_b": "public_name_b",
    "partner_a": "public_name_partner_a",
    "partner_b": "public_name_partner_b",
}
# The column for each seat's starting rating.
START_RATINGS = {
    "player_a": "start_rating_a",
    "player_b": "start_rating_b",
    "partner_a": "start_rating_partner_a",
    "partner_b": "start_rating_partner_b",
}
