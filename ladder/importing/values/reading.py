"""A table's lines as games, with every line accounted for: read, bad, or counted as left out."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.options import (
    BadOutcome,
    BadRow,
    NoGame,
    NoRowsOfGames,
    Options,
    Precedent,
    listed,
    quoted,
)
from ladder.importing.values import ambiguities, doubts, odd_names, ordering, timing
from ladder.importing.values.dates import read_dates
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.layout import PLAYERS, lay_out
from ladder.importing.values.meanings import Glossary, Unsure
from ladder.importing.values.rows import ParsedRow, RowReader
from ladder.importing.values.scorelines import contradiction

Progress = Callable[[list[SheetLine]], Iterable[SheetLine]]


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
    doubts: list[Doubt]


def read(
    table: Table,
    options: Options,
    precedent: Precedent,
    members: Container[str],
    progress: Progress = iter,
) -> Reading:
    notes = _about_the_file(table)
    layout = lay_out(table)
    games, numbers = layout.games, [line.number for line in layout.games]
    if other := [line.number for line in layout.other]:
        notes.append(
            _("Lines that hold no game are left out: %(lines)s.") % {"lines": listed(other)}
        )
    if not games:
        raise NoRowsOfGames
    texts = timing.when(table, layout)
    if options.date:
        texts = ["" if "??" in text else text for text in texts]
    dates = read_dates(texts, numbers, options, precedent)
    notes += dates.notes
    blank = {number for number, text in zip(numbers, texts, strict=True) if not text}
    undated = blank if options.date or not any(texts) else set()

    glossary = Glossary(options.means, precedent.meanings)
    reader, today = RowReader(table, options, members, glossary), clock.at(clock.today())
    rows, problems, left_out = [], [], defaultdict(list)
    for line, moment in zip(progress(games), dates.moments, strict=True):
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
    if seconds := ambiguities.second_listings(table, _games(rows), options):
        left_out[_("Each game is listed twice. Second listings")] = sorted(seconds)
        rows = [row for row in rows if row.line.number not in seconds]
    rows, contradicted = ambiguities.against_their_scores(table, rows, notes)
    problems += [
        Problem(row.line, BadOutcome(contradiction(row.outcome.score)), row.played_at)
        for row in contradicted
    ]
    bad_headings = {
        layout.headings[number].line.number: Problem(layout.headings[number].line, moment)
        for number, moment in zip(numbers, dates.moments, strict=True)
        if number in layout.headings and isinstance(moment, BadRow)
    }
    problems += bad_headings.values()
    problems.sort(key=lambda problem: problem.line.number)
    rows = ordering.in_order_of_play(table, rows, dates.newest_first, notes)
    notes += _about_the_rows(reader, left_out)
    names = {name for row in rows for name in row.a + row.b}
    checks = chain(
        odd_names.doubts(table, rows, members, glossary),
        doubts.about_outcomes(table, _games(rows)),
        doubts.about_dates(rows, layout, dates),
        [_unknown_days(texts)],
        doubts.about_lines_left_out(table, layout, names),
    )
    found = [] if table.is_literal else [doubt for doubt in checks if doubt.cases]
    return Reading(
        rows, problems, notes, reader.traits, undated, dates.has_precedent, glossary, found
    )


def _games(rows: Sequence[ParsedRow]) -> list[ParsedRow]:
    return [row for row in rows if row.b]


def _unknown_days(texts: Sequence[str]) -> Doubt:
    message = _("An unknown day or month is read as the first, unless you give a date for it.")
    return Doubt("unknown-days", message, {text: quoted(text) for text in texts if "??" in text})


def _about_the_file(table: Table) -> list[str]:
    notes = []
    if len(table.sheets) > 1:
        notes.append(_("Only the sheet %(name)s is read.") % {"name": quoted(table.sheet)})
    if table.encoding:
        places = [at for role in PLAYERS for at in table.places(role)]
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
