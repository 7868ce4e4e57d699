"""The roles of columns by what they hold: a date, two or four names, and who won."""

import re
from collections.abc import Sequence

from ladder.importing.columns.column import Column, verdict_role
from ladder.importing.columns.roles import IGNORE
from ladder.importing.spellings.vocabulary import means
from ladder.models import SEATS

_VERDICT = re.compile(r"[wldb]|wins?|won|loss|lost|draw|white|black|[bw]\+.*", re.IGNORECASE)
# Anything higher is a rating, a year or an id.
MOST_POINTS = 200


def by_content(columns: Sequence[Column]) -> list[str]:
    roles = [IGNORE] * len(columns)
    names: list[int] = []
    numbers: list[int] = []
    for at, column in enumerate(columns):
        beside_date = roles[at - 1 : at] == ["played_at"]
        if "played_at" not in roles and (column.plainly_dated or (column.dated and not at)):
            roles[at] = "played_at"
        elif column.timed and (beside_date or not names):
            roles[at] = "time"
        elif column.scored or (names and column.mostly(_VERDICT.fullmatch)):
            roles[at] = verdict_role(column, roles)
        elif column.numeric and not (column.exceeds(MOST_POINTS) or _counts_rows(column)):
            numbers.append(at)
        elif column.wordy and not _is_filler(column, after_players=len(names) > 1):
            names.append(at)
    if len(names) >= 3 and columns[names[2]].repeats_one_of(*(columns[at] for at in names[:2])):
        roles[names.pop(2)] = "winner"
    players = _players(columns, names)
    if len(players) in (2, 4):
        for at, seat in zip(players, SEATS[:: 4 // len(players)], strict=True):
            roles[at] = seat
    if len(numbers) == 2:
        roles[numbers[0]], roles[numbers[1]] = "score_a", "score_b"
    elif len(numbers) == 1:
        roles[numbers[0]] = verdict_role(columns[numbers[0]], roles)
    return roles


def _counts_rows(column: Column) -> bool:
    counts = ([str(n + first) for n in range(len(column.sample))] for first in (0, 1))
    return len(column.sample) > 2 and column.sample in counts


def _is_filler(column: Column, *, after_players: bool) -> bool:
    """Whether the column never changes, like a venue or the "vs" between two names."""
    constant = after_players and len(column.sample) > 3 and len(set(column.sample)) == 1
    return constant or column.mostly(lambda cell: means(cell, "versus"))


def _players(columns: Sequence[Column], names: list[int]) -> list[int]:
    """Find the players' columns. Players turn up in each other's columns, and venues don't."""
    if len(names) == 2 or (len(names) == 4 and len(columns[0].sample) < 3):
        return names
    cells = {at: set(columns[at].filled) for at in names}
    return [at for at in names if any(cells[at] & cells[other] for other in names if other != at)]
