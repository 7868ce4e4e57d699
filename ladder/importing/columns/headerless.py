"""The roles of columns by what they hold: a date, two or four names, and who won."""

import re
from collections.abc import Sequence

from ladder.importing.columns.column import Column, verdict_role
from ladder.importing.columns.roles import IGNORE
from ladder.models import SEATS

_VERDICT = re.compile(r"[wldb]|win|won|loss|lost|draw|white|black|[bw]\+.*", re.IGNORECASE)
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
        elif column.scored or (names[1:] and column.mostly(_VERDICT.fullmatch)):
            roles[at] = verdict_role(column, roles)
        elif column.numeric and not (column.exceeds(MOST_POINTS) or _counts_rows(column)):
            numbers.append(at)
        elif column.wordy and not _is_filler(column, after_players=bool(names[1:])):
            names.append(at)
    if len(names) == 3 and columns[names[2]].repeats_one_of(*(columns[at] for at in names[:2])):
        roles[names.pop()] = "winner"
    if len(names) == 2 or (len(names) == 4 and _share_names([columns[at] for at in names])):
        for at, seat in zip(names, SEATS[:: 4 // len(names)], strict=True):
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
    """The "vs" between two names, or a venue that never changes."""
    constant = after_players and len(column.sample) > 3 and len(set(column.sample)) == 1
    return constant or column.mostly(lambda cell: cell.lower() in ("v", "vs", "vs.", "versus"))


def _share_names(columns: Sequence[Column]) -> bool:
    """Players turn up in each other's columns. Venues and events don't."""
    sets = [set(column.filled) for column in columns]
    shared = (any(one & other for other in sets if other is not one) for one in sets)
    return len(columns[0].sample) < 3 or all(shared)
