"""A table's lines as results, with every line accounted for: read, bad, or noted as left out."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder import clock, scores
from ladder.importing.columns import headers
from ladder.importing.columns.roles import IGNORE, POINTS, shortfall
from ladder.importing.columns.table import Table
from ladder.importing.formats.sheets import UNFINISHED, Line
from ladder.importing.options import BadRow, Options, Question, Refusal, listed, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.date_spellings import looks_like_date
from ladder.importing.values import timing
from ladder.importing.values.dates import read_dates
from ladder.importing.values.details import details_of
from ladder.importing.values.outcomes import Cells, Names, Outcome, Outcomes, contradiction
from ladder.importing.values.sides import Sides
from ladder.models import DRAWN_WALKOVER, SEATS

Progress = Callable[[list[Line]], Iterable[Line]]

_NOTHING = re.compile("[-=]*|NaN")
_WITH_OFFSET = re.compile(r"(Z|[+-]\d\d:[\d:]+)$")
_ABOUT_THE_GAME = ("player_a", "player_b", "winner", "loser", "result", "score")


class Row(NamedTuple):
    line: Line
    played_at: datetime
    a: Names
    b: Names
    outcome: Outcome
    # The other fields of a result, where given.
    details: dict[str, Any]


class Problem(NamedTuple):
    line: Line
    cause: str

    def __str__(self) -> str:
        return _("Line %(line)s: %(cause)s") % {"line": self.line.number, "cause": self.cause}


class Reading(NamedTuple):
    """Rows are oldest first. `traits` holds what the file says of players, by their names' keys."""

    rows: list[Row]
    problems: list[Problem]
    notes: list[str]
    dated: bool
    traits: dict[str, dict[str, Any]]


def read(
    table: Table, options: Options, calendar: clock.Calendar, progress: Progress = iter
) -> Reading:
    _check_roles(table, options)
    notes: list[str] = []
    lines = _game_lines(table, notes)
    if not lines:
        raise Refusal(" ".join([_("The file holds no results."), *notes]))
    # A line with only a date heads the games below it.
    games, date_column = {line.number for line in lines}, table.places("played_at")
    timed = [
        line
        for line in table.lines
        if line.number in games or any(map(looks_like_date, line.pick(date_column)))
    ]
    dates = read_dates(
        timing.when(table, timed), [line.number for line in timed], options, calendar
    )
    moments = [at for line, at in zip(timed, dates.moments, strict=True) if line.number in games]
    reader = _RowReader(table, options)
    rows, problems = [], []
    for line, moment in zip(progress(lines), moments, strict=True):
        try:
            rows.append(reader.read(line, moment))
        except BadRow as cause:
            problems.append(Problem(line, str(cause)))
    rows = _oriented(rows, problems, notes, free_text="score" in table.roles)
    if dates.newest_first and not timing.counts_up_each_day(table):
        rows.reverse()
    rows.sort(key=lambda row: (row.played_at.date(), row.played_at))
    problems.sort(key=lambda problem: problem.line.number)
    return Reading(rows, problems, notes + dates.notes, "played_at" in table.roles, reader.traits)


def _check_roles(table: Table, options: Options) -> None:
    if reason := shortfall(table.roles):
        raise Question(reason, "columns")
    if options.columns:
        return
    _check_for_a_winner_column(table)
    if {"player_a", "result"} <= {*table.roles}:
        header = headers.parsed(table.column("player_a").header)
        results = table.column("result")
        if header and header.side == "black" and (results.numeric or results.mostly(scores.pairs)):
            message = _(
                "Black comes first, so is 1-0 a win for Black or for White? Say who is player A."
            )
            raise Question(message, "columns")


def _check_for_a_winner_column(table: Table) -> None:
    """A lone score is read A first, which is wrong if an unknown column names the winner."""
    roles = {*table.roles}
    if not {"player_a", "score"} <= roles or {"winner", "loser", "result"} & roles:
        return
    players = table.column("player_a"), table.column("player_b")
    for at in table.places(IGNORE):
        if table.columns[at].repeats_one_of(*players):
            message = _("Does %(column)s name the winner? Say what it is, or ignore it.")
            raise Question(message % {"column": quoted(table.label(at))}, "columns")


def _game_lines(table: Table, notes: list[str]) -> list[Line]:
    telling = [at for role in (*_ABOUT_THE_GAME, *POINTS[0]) for at in table.places(role)]
    results = table.places("result")
    players = [at for role in _ABOUT_THE_GAME[:4] for at in table.places(role)]
    header = table.header.cells if table.header else None
    games, other, unfinished = [], [line.number for line in table.above], []
    for line in table.lines:
        if (
            line.cells == header
            or _is_total(line, players)
            or all(map(_NOTHING.fullmatch, line.pick(telling)))
        ):
            other.append(line.number)
        elif line.pick(results) == [UNFINISHED]:
            unfinished.append(line.number)
        else:
            games.append(line)
    if table.sheets[1:]:
        notes.append(_("Only the sheet %(name)s is read.") % {"name": quoted(table.sheet)})
    if other:
        notes.append(
            _("Lines that hold no game are left out: %(lines)s.") % {"lines": listed(other)}
        )
    if unfinished:
        note = _("Unfinished games are left out: %(count)s, at line %(lines)s.")
        notes.append(note % {"count": len(unfinished), "lines": listed(unfinished)})
    return games


def _is_total(line: Line, players: list[int]) -> bool:
    label = next(filter(None, line.cells)).lower().strip(":")
    return label in ("total", "totals", "sum") and sum(map(bool, line.pick(players))) < 2


def _oriented(
    rows: list[Row], problems: list[Problem], notes: list[str], *, free_text: bool
) -> list[Row]:
    """A score that names the other winner is a slip, unless the file never puts A's score first."""
    against = [row for row in rows if row.outcome.against]
    written = [row.outcome.score for row in rows if row.outcome.score] if against else []
    winner_first = free_text and all(scores.by_sets(scores.pairs(score)) != 0 for score in written)
    if against and (winner_first or len(against) >= max(2, len(written) / 5)):
        notes.append(_("The scores are not in the players’ order, so the named winner decides."))
        return [
            row._replace(outcome=row.outcome._replace(score=scores.flipped(row.outcome.score)))
            if row.outcome.against
            else row
            for row in rows
        ]
    problems += [Problem(row.line, contradiction(row.outcome.score)) for row in against]
    return [row for row in rows if not row.outcome.against]


def _by_own_clock(moment: datetime, row: Cells) -> datetime:
    """An export names the clock of each time, so that no day depends on the importing club's."""
    text = row.get("utc_offset")
    if not (text and _WITH_OFFSET.search(row.get("played_at", ""))):
        return moment
    hours = scores.number(text)
    if hours is None or abs(hours) >= 24:
        raise BadRow(_("%(text)s is not an offset from UTC in hours.") % {"text": quoted(text)})
    return clock.at_offset(moment, round(hours * 3600))


class _RowReader:
    def __init__(self, table: Table, options: Options) -> None:
        self.sides = Sides(table, options)
        self.outcomes = Outcomes(table, self.sides.key)
        self.places = {role: at for at, role in enumerate(table.roles) if role != IGNORE}
        self.surnames = table.places("surname")
        self.scores = table.places("score")
        self.points = next(
            (
                list(zip(table.places(a), table.places(b), strict=True))
                for a, b in POINTS
                if a in table.roles
            ),
            [],
        )
        self.width = len(table.roles)
        # Where most lines keep within the header, one that runs over has a stray separator.
        named = len(table.header.cells) if table.header else self.width
        over = sum(len(line.cells) > named for line in table.lines)
        in_use = max(self.places.values()) >= named or over > len(table.lines) / 2
        self.most_cells = self.width if in_use else named
        self.traits: dict[str, dict[str, Any]] = {}

    def read(self, line: Line, moment: datetime | BadRow) -> Row:
        if len(line.cells) > self.most_cells:
            message = _("%(cell)s stands beyond the last column. Is a separator inside a cell?")
            raise BadRow(message % {"cell": quoted(line.cells[-1])})
        texts = line.cells + [""] * (self.width - len(line.cells))
        if not self.sides.literal:
            texts = ["" if text.lower() in cells.BLANKS else text for text in texts]
        for at in self.surnames:
            texts[at - 1] = f"{texts[at - 1]} {texts[at]}"
        row = {role: texts[at] for role, at in self.places.items()}
        if self.scores[1:]:
            row["score"] = " ".join(filter(None, [texts[at] for at in self.scores]))
        if "score_a" in row:
            row.pop("winner_score", None)
        a, b = self.sides.read(row)
        outcome = self.outcomes.read(row, [(texts[x], texts[y]) for x, y in self.points], a, b)
        if isinstance(moment, BadRow):
            raise BadRow(*moment.args)
        if len(outcome.score) > 100:
            raise BadRow(_("The score is longer than 100 characters."))
        self._note_traits(row)
        details = details_of(row)
        if details.get("walkover") and outcome.result == 0.5:
            raise BadRow(str(DRAWN_WALKOVER))
        return Row(line, _by_own_clock(moment, row), a, b, outcome, details)

    def _note_traits(self, row: Cells) -> None:
        for seat in row.get("retired", "").split():
            if seat in SEATS and row.get(seat):
                self.traits.setdefault(self.sides.key(row[seat]), {})["retired"] = True
        for side in "ab":
            if (text := row.get(f"ogs_start_rating_{side}")) and row.get(f"player_{side}"):
                rating = scores.number(text)
                if rating is None or abs(rating) > 4000:
                    raise BadRow(_("%(text)s is not a rating.") % {"text": quoted(text)})
                traits = self.traits.setdefault(self.sides.key(row[f"player_{side}"]), {})
                traits["ogs_start_rating"] = rating
