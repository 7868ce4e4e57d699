"""The rows whose games may have come by another door, such as a report or another sheet."""

from collections import defaultdict
from collections.abc import Container
from typing import Any, NamedTuple

from ladder import clock
from ladder.importing.plan import events
from ladder.importing.plan.history import History
from ladder.importing.plan.matching import Matches, Rows
from ladder.models import Match, sources
from ladder.models.records import Result, in_batches, results_in
from ladder.recording import same_game


class Found(NamedTuple):
    taken: Matches
    # The likeliest result of each row that must be asked about.
    unclear: Matches


def find(rows: Rows, history: History, excluding: Container[int]) -> Found:
    """Put the rule of the same game to each row. A result answers for one row only."""
    candidates = _candidates(rows, history, excluding)
    found = Found({}, {})
    used: set[int] = set()

    def disagreements(line: int, result_id: int) -> int:
        return len(same_game.disagreements(candidates[line][result_id], rows[line]))

    # Those that agree are paired off first, so that none is left to a row that it doesn't fit.
    for most in (0, 1, 5):
        for line in sorted(candidates.keys() - found.unclear.keys()):
            free = [result_id for result_id in candidates[line] if result_id not in used]
            if fitting := [
                result_id for result_id in free if disagreements(line, result_id) <= most
            ]:
                found.unclear[line] = fitting[0]
                used.add(fitting[0])
    for line, own in list(found.unclear.items()):
        rivals = {
            result_id: stored
            for result_id, stored in candidates[line].items()
            if result_id == own or result_id not in used
        }
        if same_game.taken_unasked(rows[line], rivals) and not events.clash(
            rivals[own], rows[line]
        ):
            found.taken[line] = found.unclear.pop(line)
    return found


def _candidates(
    rows: Rows, history: History, excluding: Container[int]
) -> dict[int, dict[int, Result]]:
    near: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    days = {row.day + by * same_game.A_DAY for row in rows.values() for by in (-1, 0, 1)}
    for result_id, result in history.present.items():
        if result.day in days and result_id not in excluding:
            for by in (-1, 0, 1):
                near[result.lineup, result.day + by * same_game.A_DAY].append(result_id)
    if not near:
        return {}
    by_line = {line: near.get((row.lineup, row.day), []) for line, row in rows.items()}
    stored = {
        result_id: result
        for batch in in_batches({result_id for ids in by_line.values() for result_id in ids})
        for result_id, result in results_in(Match.with_byes.filter(id__in=batch))
    }
    found = {
        line: {
            result_id: stored[result_id]
            for result_id in sorted(ids)
            if same_game.may_be(stored[result_id], rows[line])
            and not _is_another_sheets_game(stored[result_id], rows[line])
        }
        for line, ids in by_line.items()
    }
    return {line: ids for line, ids in found.items() if ids}


def _is_another_sheets_game(stored: Result, row: Result) -> bool:
    both_timed = clock.is_timed(stored.played_at) and clock.is_timed(row.played_at)
    return stored.entered_by == sources.SHEET and not same_game.sheets_agree(
        row, stored, dated=both_timed
    )
