"""A table's lines as games, with every line accounted for: read, bad, or counted as left out."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.columns.roles import POINTS
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.options import (
    BadOutcome,
    BadRow,
    NoGame,
    Options,
    Precedent,
    Refusal,
    listed,
    quoted,
)
from ladder.importing.spellings import cells
from ladder.importing.spellings.date_spellings import looks_like_date
from ladder.importing.values import ambiguities, ordering, timing
from ladder.importing.values.dates import read_dates
from ladder.importing.values.meanings import Glossary, Unsure
from ladder.importing.values.outcomes import contradiction
from ladder.importing.values.rows import ParsedRow, RowReader

Progress = Callable[[list[SheetLine]], Iterable[SheetLine]]

_NOTHING = re.compile("[-=:+]*|NaN")
_PLAYERS = ("player_a", "player_b", "winner", "loser")


class Problem(NamedTuple):
    line: SheetLine
    cause: BadRow
    # The line's time, if that could be read.
    played_at: datetime | None = None

    def __str__(self) -> str:
        return _("Line %(line)s: %(cause)s") % {"line": self.line.number, "cause": self.cause}


class Reading(NamedTuple):
    # Oldest first.
    rows: list[ParsedRow]
    problems: list[Problem]
    notes: list[str]
    # What the file says of players, by their names' keys.
    traits: dict[str, dict[str, Any]]
    # The lines that neither have a date nor take another line's. They have the one that was
    # given, or else today's as a stand-in.
    undated: set[int]
    # Whether an earlier import settled how its dates are read.
    has_precedent: bool
    glossary: Glossary


def read(
    table: Table,
    options: Options,
    precedent: Precedent,
    members: Container[str],
    progress: Progress = iter,
) -> Reading:
    notes = _about_the_file(table)
    lines = table.lines if table.is_results_file else _without_dittos(table.lines)
    games = _game_lines(table, lines, notes)
    if not games:
        raise Refusal(" ".join([_("The file holds no results."), *notes]))
    # A line with only a date heads the games below it.
    numbers, date_column = {line.number for line in games}, table.places("played_at")
    timed = [
        line
        for line in lines
        if line.number in numbers or any(map(looks_like_date, line.pick(date_column)))
    ]
    texts = timing.when(table, timed)
    dates = read_dates(texts, [line.number for line in timed], options, precedent)
    notes += dates.notes
    moments = [at for line, at in zip(timed, dates.moments, strict=True) if line.number in numbers]
    blank = {line.number for line, text in zip(timed, texts, strict=True) if not text}
    undated = blank if options.date or not any(texts) else set()

    glossary = Glossary(options.means, precedent.meanings)
    reader, today = RowReader(table, options, members, glossary), clock.at(clock.today())
    rows, problems, left_out = [], [], defaultdict(list)
    for line, moment in zip(progress(games), moments, strict=True):
        try:
            rows.append(reader.read(line, moment or today))
        except Unsure:
            continue
        except NoGame as kind:
            left_out[str(kind)].append(line.number)
        except BadRow as cause:
            # Without its traceback, which would keep every frame of the reading alive.
            problems.append(
                Problem(
                    line,
                    cause.with_traceback(None),
                    moment if isinstance(moment, datetime) else None,
                )
            )
    glossary.check()
    if seconds := ambiguities.second_listings(table, rows, options):
        left_out[_("Each game is listed twice. Second listings")] = sorted(seconds)
        rows = [row for row in rows if row.line.number not in seconds]
    rows, contradicted = ambiguities.against_their_scores(table, rows, notes)
    problems += [
        Problem(row.line, BadOutcome(contradiction(row.outcome.score)), row.played_at)
        for row in contradicted
    ]
    problems.sort(key=lambda problem: problem.line.number)
    rows = ordering.in_order_of_play(table, rows, dates.newest_first, notes)
    notes += _about_the_rows(reader, left_out)
    return Reading(rows, problems, notes, reader.traits, undated, dates.has_precedent, glossary)


def _without_dittos(lines: list[SheetLine]) -> list[SheetLine]:
    dittos = {
        cell for cell in {cell for line in lines for cell in line.cells} if cells.is_ditto(cell)
    }
    if not dittos:
        return lines
    above: dict[int, str] = {}
    filled = []
    for line in lines:
        texts = [
            above.get(at, "") if cell in dittos else cell for at, cell in enumerate(line.cells)
        ]
        above |= {at: text for at, text in enumerate(texts) if text}
        filled += [SheetLine(line.number, texts)] if any(texts) else []
    return filled


def _game_lines(table: Table, lines: list[SheetLine], notes: list[str]) -> list[SheetLine]:
    players = [at for role in _PLAYERS for at in table.places(role)]
    telling = players + [
        at for role in ("result", "score", *POINTS[0]) for at in table.places(role)
    ]
    header = table.header.cells if table.header else None
    games, other = [], [line.number for line in table.above]
    for line in lines:
        if (
            line.cells == header
            or _is_total(line, players)
            or all(map(_NOTHING.fullmatch, line.pick(telling)))
        ):
            other.append(line.number)
        else:
            games.append(line)
    if other:
        notes.append(
            _("Lines that hold no game are left out: %(lines)s.") % {"lines": listed(other)}
        )
    return games


def _is_total(line: SheetLine, players: list[int]) -> bool:
    label = next(filter(None, line.cells)).lower().strip(":")
    return label in ("total", "totals", "sum") and sum(map(bool, line.pick(players))) < 2


def _about_the_file(table: Table) -> list[str]:
    notes = []
    if table.sheets[1:]:
        notes.append(_("Only the sheet %(name)s is read.") % {"name": quoted(table.sheet)})
    if table.encoding:
        places = [at for role in _PLAYERS for at in table.places(role)]
        names = dict.fromkeys(name for line in table.lines for name in line.pick(places))
        accented = listed([name for name in names if not name.isascii()])
        note = _("The text is read as %(encoding)s. Name another if this looks wrong: %(names)s.")
        notes += [note % {"encoding": table.encoding, "names": accented}] if accented else []
    return notes


def _about_the_rows(reader: RowReader, left_out: dict[str, list[int]]) -> list[str]:
    note = _("%(kind)s are left out: %(count)s, at line %(lines)s.")
    notes = [
        note % {"kind": kind, "count": len(lines), "lines": listed(lines)}
        for kind, lines in left_out.items()
    ]
    if reader.sides.seeded:
        note = _("Brackets are read as seeds or ratings, and dropped from %(names)s.")
        notes.append(note % {"names": listed([*map(quoted, sorted(reader.sides.seeded))])})
    if reader.with_unread_details:
        note = _("Details that can’t be read go to the notes, at line %(lines)s.")
        notes.append(note % {"lines": listed(reader.with_unread_details)})
    return notes
