"""Putting games in the order in which they were played."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime, time
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from ladder.clock import MIDNIGHT
from ladder.importing.columns.headers import squashed
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.refusals import listed
from ladder.importing.spellings.vocabulary import data_file, plain
from ladder.importing.values.rows import ParsedRow
from ladder.text import scores

_NUMBERING = re.compile("(game|match|round)(number|num|no|nr)?")
_KNOCKOUT: list[list[str]] = data_file("stages.toml")["stages"]
_STAGES = {word: at for at, spellings in enumerate(_KNOCKOUT) for word in spellings}
_EVENING, _DAWN = time(18), time(5)


def in_order_of_play(
    table: Table, rows: list[ParsedRow], newest_first: bool, notes: list[str]
) -> list[ParsedRow]:
    """Sort by day and time, and then by the file's order, unless the file shows another."""
    if columns := table.places("order_in_day"):
        return sorted(rows, key=lambda row: _as_numbered(row, columns))
    if "time" in table.roles and not newest_first:
        rows = _nights_kept_whole(rows, notes)
    days = [[*day] for _day, day in groupby(rows, lambda row: row.played_at.date())]
    rising = _numbers_rise(table, days)
    if rising is False and not newest_first:
        notes.append(_("Each day’s games are numbered downwards, and are turned round."))
    if rising is False or (newest_first and rising is None):
        rows = rows[::-1]
    if stage := _stage_reader(table):
        notes.append(_("Each day’s games are put in the order of their rounds."))
        rows = sorted(rows, key=stage)
    return sorted(rows, key=lambda row: (row.played_at.date(), row.played_at))


def _as_numbered(row: ParsedRow, columns: list[int]) -> tuple[date, float, datetime]:
    """Rank a row by its number in the day. One that was added to an export without goes last."""
    number = scores.number(row.line.pick(columns)[0])
    return row.played_at.date(), math.inf if number is None else number, row.played_at


def _nights_kept_whole(rows: list[ParsedRow], notes: list[str]) -> list[ParsedRow]:
    """Keep a time after midnight at the end of the evening that has the same date."""
    kept, late = rows[:1], []
    for row in rows[1:]:
        before, moment = kept[-1].played_at, row.played_at
        after_midnight = MIDNIGHT < moment.time() < _DAWN and before.time() >= _EVENING
        if after_midnight and moment.date() == before.date():
            late.append(row.line.number)
            last_minute = moment.replace(hour=23, minute=59, second=0)
            moment = max(before, last_minute)
        kept.append(row._replace(played_at=moment))
    if late:
        note = _(
            "Games after midnight keep their night’s date, and come last in it: lines %(lines)s."
        )
        notes.append(note % {"lines": listed(late)})
    return kept


def _telling_columns(table: Table) -> list[int]:
    """An export is in order as it stands, though an early round's game may be played late."""
    return table.places(IGNORE) if table.is_literal else table.places(IGNORE, "round")


def _numbers_rise(table: Table, days: list[list[ParsedRow]]) -> bool | None:
    """Whether a game or round number rises down each day, or None without such a number."""
    for at in _telling_columns(table):
        if _NUMBERING.fullmatch(squashed(table.columns[at].header)) and table.columns[at].numeric:
            numbers = [[scores.number(row.line.pick([at])[0]) or 0 for row in day] for day in days]
            steps = [after - before for day in numbers for before, after in pairwise(day)]
            up, down = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
            # A number that merely counts the file's lines rises across days too, and says nothing.
            ends = [day[end] for day in numbers for end in (0, -1)]
            if down > 2 * up or (up > 2 * down and ends != sorted(ends)):
                return up > down
    return None


def _stage_reader(table: Table) -> Callable[[ParsedRow], int] | None:
    """Return how to tell a row's round, if a column names rounds such as QF, SF and F."""
    for at in _telling_columns(table):
        column = table.columns[at]
        named = {plain(cell) for cell in column.filled}
        if squashed(column.header) in ("round", "stage") and len(named & _STAGES.keys()) > 1:
            return lambda row: _STAGES.get(plain(row.line.pick([at])[0]), -1)
    return None
