"""The fields of `Match` in named groups. Forms, files and the API take their lists from these."""

SEATS = ("player_a", "partner_a", "player_b", "partner_b")
REPLAY_ORDER = ("played_on", "place", "id")

# What more may be said of a game. Each is optional, and a new one needs no other list.
DETAILS = ("white", "variant", "board_size", "handicap", "moves", "timeout")
# The details that a form has in sight if its game's sport uses them. The rest are folded away.
SPORT_FIELDS = ("white", "board_size", "handicap")
RARE_DETAILS = tuple(name for name in DETAILS if name not in SPORT_FIELDS)

# How a result came here, and what has been said of it. None of this is about the game itself.
METADATA = (
    *(
        "place",
        "entered_at",
        "entered_by",
        "entry_keys",
        "confirmed_by",
        "corrected_at",
        "settled_for",
    ),
    *("disputed_at", "disputed_by", "claim", "dispute_reason", "sheet", "sheet_row"),
)
