"""Checks of what was read, whatever its spelling. Each doubt can be answered "that is right"."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.config import sports
from ladder.importing.columns.roles import USUAL
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.refusals import at_line, listed, quoted
from ladder.importing.values.dates import Dates
from ladder.importing.values.layout import Layout
from ladder.importing.values.rows import ParsedRow
from ladder.text import scores
from ladder.text.dates import written
from ladder.text.names import name_key

# With fewer games, any of these can happen by chance.
_FEWEST_DRAWS, _FEWEST_WALKOVERS, _FEWEST_ONE_SIDED = 4, 4, 6
_TIME_OF_DAY = re.compile(r"([01]\d|2[0-3]):(00|15|30|45)")
_NEARLY_A_YEAR, _A_SEASON = 300, 120
# For dates with no year: the days that a late entry goes back, and that a summer's break lasts.
_LATE_ENTRY, _LONG_BREAK = 60, 150


class Doubt(NamedTuple):
    kind: str
    message: str
    # What is doubted, by a text that stays the same from week to week, and then in words.
    cases: Mapping[str, str]


def about_names(names: Collection[str], members: Container[str]) -> Iterator[Doubt]:
    new = (name for name in names if name_key(name) not in members)
    numbers = [name for name in new if not any(map(str.isalpha, name))]
    if len(numbers) > len(names) / 2:
        message = _("The players are numbers, such as %(names)s, and not names.")
        yield _general("numbers", message % {"names": listed(numbers, 3)})


def about_outcomes(table: Table, rows: Sequence[ParsedRow]) -> Iterator[Doubt]:
    results = Counter(row.outcome.result for row in rows)
    walkovers = sum(row.outcome.walkover for row in rows)
    counts = {"all": len(rows), "draws": results[0.5], "walkovers": walkovers}
    if results[0.5] >= max(_FEWEST_DRAWS, 0.8 * len(rows)):
        yield _general("draws", _("Nearly all games are draws: %(draws)s of %(all)s.") % counts)
    if walkovers >= max(_FEWEST_WALKOVERS, len(rows) / 3):
        message = _("Many games are walkovers: %(walkovers)s of %(all)s.")
        yield _general("walkovers", message % counts)
    names_winners = {"winner", "loser"}.intersection(table.roles)
    if not names_winners and results[1] >= _FEWEST_ONE_SIDED and min(results) >= 0.5:
        message = _("The second player never wins, though no column is read as Winner.")
        yield _general("one-sided", message)
    # In columns of points, each such value has been asked about.
    if "score_a" not in table.roles and "winner_score" not in table.roles:
        scored = ((row, scores.pairs(row.outcome.score)) for row in rows)
        negative = (row for row, sets in scored if min(map(min, sets), default=0) < 0)
        cases = {row.outcome.score: _at(row.line, row.outcome.score) for row in negative}
        yield Doubt("negative", _("These scores are below zero."), cases)
    timelike = [row for row in rows if _TIME_OF_DAY.fullmatch(row.outcome.score)]
    others = {row.outcome.score for row in rows} - {row.outcome.score for row in timelike}
    if timelike and not any(re.search(r"\d\d:|:\d\d", score) for score in others):
        cases = {row.outcome.score: _at(row.line, row.outcome.score) for row in timelike}
        yield Doubt("times", _("These scores look like times of day."), cases)


def _general(kind: str, message: str) -> Doubt:
    return Doubt(kind, message, {kind: ""})


def _at(line: SheetLine, text: str) -> str:
    return at_line(line.number, quoted(text))


def about_dates(
    rows: list[ParsedRow], texts: list[str], layout: Layout, dates: Dates
) -> Iterator[Doubt]:
    message = _("An unknown day or month is read as the first, unless you give a date for it.")
    yield Doubt("unknown-days", message, {text: quoted(text) for text in texts if "??" in text})
    in_file = sorted(rows, key=lambda row: row.line.number, reverse=dates.newest_first)
    pairs = pairwise(in_file)
    steps = [(row, (row.played_at.date() - above.played_at.date()).days) for above, row in pairs]
    if dates.lacks_years:
        leaps = [row for row, days in steps if not -_LATE_ENTRY <= days <= _LONG_BREAK]
    else:
        leaps = [row for row, days in steps if days <= -_A_SEASON]
        # A slip at either end has no row after it to step back from.
        ends = [steps[0], steps[-1]] if len(steps) > 2 else []
        leaps += [row for row, days in ends if abs(days - 365) <= 365 - _NEARLY_A_YEAR]
        # A sheet that is sorted by something else steps back all the time.
        leaps = leaps if sum(days < 0 for _row, days in steps) <= 2 + len(steps) / 10 else []
    message = _("The date leaps at these lines. If one is wrong, write it in full in the file.")
    cases = {str(row.played_at): _at(row.line, written(row.played_at.date())) for row in leaps}
    yield Doubt("years", message, cases)
    message = _("These are not read as dates, so the games below them have another one.")
    cases = {text: _at(line, text) for line, text in layout.unread_headings}
    yield Doubt("headings", message, cases)


def about_lines_left_out(table: Table, layout: Layout, names: Collection[str]) -> Iterator[Doubt]:
    """Find the lines that name two players, or that have every cell that a game has."""
    used = table.places(*USUAL)
    keys = {" ".join(re.findall(r"\w+", name_key(name))) for name in names} if layout.other else ()
    header = table.header.cells if table.header else None

    def may_be_a_game(line: SheetLine) -> bool:
        words = re.findall(r"\w+", name_key(" ".join(line.cells)))[:50]
        runs = {" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
        filled = [any(map(str.isalnum, cell)) for cell in line.pick(used)]
        is_full = len(used) > 2 and all(filled)
        return line.cells != header and (is_full or len(runs.intersection(keys)) > 1)

    def cases(lines: Mapping[str, SheetLine]) -> dict[str, str]:
        return {text: _at(line, text) for text, line in lines.items()}

    suspects = filter(may_be_a_game, layout.other)
    lines = {", ".join(filter(None, line.cells)): line for line in suspects}
    yield Doubt("left-out", _("These lines are left out, but may hold games."), cases(lines))
    labels = {next(filter(None, line.cells)): line for line in layout.other}
    games = {text: labels[text] for text in labels if sports.sport_of([text], "") != sports.OTHER}
    if len({sports.sport_of([text], "") for text in games}) > 1:
        message = _("These headings name several games, but only a column can say which is which.")
        yield Doubt("sections", message, cases(games))
