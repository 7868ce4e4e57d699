"""Who submitted a result. A source is a short text, such as "player:3" or "account:1".

It is not a foreign key, so that it outlasts the player or account.
"""

from django.contrib.auth.models import User

MAX_SOURCE = 40
SHEET, BOARD, API = "sheet", "board", "api"


def of_player(player_id: int) -> str:
    return f"player:{player_id}"


def of_account(account: User | None) -> str:
    """The command line has no account, and is a blank source."""
    return f"account:{account.pk}" if account else ""


def player_id(source: str) -> int | None:
    kind, _colon, number = source.partition(":")
    return int(number) if kind == "player" else None
