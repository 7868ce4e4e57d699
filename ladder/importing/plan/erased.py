"""Keeping an anonymised player's name from coming back with their old rows."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from functools import cache

from ladder.importing.values.reading import Reading, Row
from ladder.models import Player
from ladder.names import name_digest, name_key


def with_aliases(reading: Reading, players: Mapping[str, Player]) -> list[Row]:
    """Return the rows, with each erased name replaced up to the last day that its owner played.

    After that day it is a newcomer's name. Without dates, it is theirs only once they are added.
    """
    owners: dict[str, list[tuple[date, str]]] = defaultdict(list)
    for player in set(players.values()):
        for digest, last_day in player.erased_names.items():
            owners[digest].append((date.fromisoformat(last_day), player.name))
    if not owners:
        return reading.rows
    digest_of = cache(name_digest)

    def alias(name: str, day: date) -> str:
        for last_day, owner in sorted(owners.get(digest_of(name), ())):
            if day <= last_day if reading.dated else name_key(name) not in players:
                return owner
        return name

    def renamed(row: Row) -> Row:
        a, b = (
            tuple(alias(name, row.played_at.date()) for name in side) for side in (row.a, row.b)
        )
        return row._replace(a=a, b=b)

    return list(map(renamed, reading.rows))
