"""The rows whose games may have come by another door, such as a report or another sheet."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

from ladder import clock
from ladder.importing.plan import events
from ladder.importing.plan.history import History, with_neighbours
from ladder.importing.plan.matching import Matches, Rows
from ladder.models import Match, sources
from ladder.models.records import Result, in_batches, results_in
from ladder.recording import same_game


def find(rows: Rows, history: History, excluding: Container[int]) -> tuple[Matches, Matches]:
    """Put the rule of the same game to each row. A result answers for one row only.

    Return the plain matches, and the likeliest result of each row that must be asked about.
    """
    candidates = _candidates(rows, history, excluding)
    plain: Matches = {}
    unclear: Matches = {}
    used: set[int] = set()
    # Those that agree are paired off first, so that none is left to a row that it doesn't fit.
    for most in (0, 1, 5):
        for line in sorted(candidates.keys() - unclear.keys()):
            for result_id, stored in candidates[line].items():
                is_free = result_id not in used
                if is_free and len(same_game.disagreements(stored, rows[line])) <= most:
                    unclear[line] = result_id
                    used.add(result_id)
                    break
    for line, own in list(unclear.items()):
        row, near = rows[line], candidates[line]
        rivals = {rival: near[rival] for rival in near if rival == own or rival not in used}
        if same_game.taken_unasked(row, rivals) and not events.clash(near[own], row):
            plain[line] = unclear.pop(line)
    return plain, unclear


def _candidates(
    rows: Rows, history: History, excluding: Container[int]
) -> dict[int, dict[int, Result]]:
    near: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    days = with_neighbours({row.day for row in rows.values()})
    for result_id, result in history.present.items():
        if result.day in days and result_id not in excluding:
            for day in with_neighbours([result.day]):
                near[result.lineup, day].append(result_id)
    if not near:
        return {}
    by_line = {line: near.get((row.lineup, row.day), []) for line, row in rows.items()}
    stored: dict[int, Result] = {}
    for batch in in_batches({result_id for ids in by_line.values() for result_id in ids}):
        stored.update(results_in(Match.with_byes.filter(id__in=batch)))
    found: dict[int, dict[int, Result]] = defaultdict(dict)
    for line, ids in by_line.items():
        for result_id in sorted(ids):
            result, row = stored[result_id], rows[line]
            if same_game.may_be(result, row) and not _is_another_sheets_game(result, row):
                found[line][result_id] = result
    return found


def _is_another_sheets_game(stored: Result, row: Result) -> bool:
    both_timed = clock.is_timed(stored.played_at) and clock.is_timed(row.played_at)
    is_from_a_sheet = stored.entered_by == sources.SHEET
    return is_from_a_sheet and not same_game.sheets_agree(row, stored, dated=both_timed)
