"""A setting that can differ by game, such as `elo,go:ogs`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ladder.text.names import searchable, tidy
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


def writable(name: str) -> str:
    """Return a game's name without the marks that separate a setting's parts."""
    return tidy(re.sub("[,;:]", " ", name))


def with_value(text: str, names: Sequence[str], value: str) -> str:
    """Return the setting with this value for a game. With none, the general one holds for it."""
    own = set(map(searchable, names))
    values = {game: old for game, old in parse(text).items() if searchable(game) not in own}
    if value:
        values[writable(names[0])] = value
    return ",".join(f"{game}:{value}" if game else value for game, value in values.items())
