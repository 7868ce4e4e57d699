"""A setting that can differ by game, such as `elo,go:ogs`."""

import re
from collections.abc import Iterable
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


def value_for(text: str, names: Iterable[str]) -> str:
    """Return the value for the first of a game's names that has one, or else the general one."""
    values = parse(text)
    by_game = {searchable(name): value for name, value in values.items() if name}
    own = (by_game[key] for key in map(searchable, names) if key in by_game)
    return next(own, values.get("", "")) if by_game else values.get("", "")
