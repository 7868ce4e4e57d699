"""A setting that can differ by game, such as `elo,go:ogs`."""

import re
from functools import cache

from ladder.text.names import searchable
from ratings.systems import SYSTEMS


@cache
def parse(text: str) -> dict[str, str]:
    """Return the values by game as it is typed. The one for all other games is under ""."""
    # A space after a value separates too, as in "go:ogs chess:elo".
    text = re.sub(rf"(?i)(:\s*(?:\d+|{'|'.join(SYSTEMS)}))\s+(?=\w.*:)", r"\1,", text)
    parts = (part.rpartition(":") for part in re.split("[,;]", text) if part.strip())
    return {game.strip(): value.strip().lower() for game, _colon, value in parts}


def value_for(text: str, game: str) -> str:
    """Return the game's own value, or else the general one, or else ""."""
    values = parse(text)
    own = (value for name, value in values.items() if name and searchable(name) == searchable(game))
    return next(own, values.get("", ""))
