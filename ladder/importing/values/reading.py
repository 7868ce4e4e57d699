"""A table's lines as games, with every line accounted for: read, bad, or counted as left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.refusals import BadOutcome, BadRow, NoGame, at_line, listed, quoted
from ladder.importing.values import ambiguities, doubts, ordering, timing
from ladder.importing.values.dates import Moment, Precedent, read_dates
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.layout import lay_out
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
        return at_line(self.line.number, self.cause)


@dataclass
class Reading:
    """What a table says. A members' list has no rows, and nothing about dates."""

    # Oldest first.
    rows: list[ParsedRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # The lines that are in order and hold no game, by what they are counted as.
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # How often each name stands, and what is odd about any.
    names: Counter[str] = field(default_factory=Counter)
    faults: dict[str, str] = field(default_factory=dict)
    # What the file says of players, by their names' keys.
    traits: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The lines that neither have a date nor take another line's. They have the one that was
    # given, or else today's as a stand-in.
    undated: set[int] = field(default_factory=set)
    date_order: str = ""
    # For each line, a digest of its cells as written, which no answer changes.
    cells: dict[int, str] = field(default_factory=dict)

    def note_what_is_left_out(self) -> None:
        note = _("%(kind)s are left out: %(count)s, at line %(lines)s.")
        for kind, lines in self.left_out.items():
            self.notes.append(note % {"kind": kind, "count": len(lines), "lines": listed(lines)})


def read(
    table: Table,
    glossary: Glossary,
    precedent: Precedent,
    members: Mapping[str, str],
    progress: Progress = iter,
) -> Reading:
    found, answers, layout = Reading(), glossary.answers, lay_out(table)
    games, numbers = layout.games, [line.number for line in layout.games]
    if other := [line.number for line in layout.other]:
        note = _("Lines that hold no game are left out: %(lines)s.")
        found.notes.append(note % {"lines": listed(other)})
    texts = timing.when(table, layout)
    found.cells = dict(zip(numbers, _digests(table, games, texts), strict=True))
    if answers.date:
        texts = ["" if "??" in text else text for text in texts]
    dates = read_dates(texts, numbers, answers, precedent, found.notes)
    found.date_order = dates.order
    if answers.date or not any(texts):
        found.undated = {number for number, text in zip(numbers, texts, strict=True) if not text}

    reader = RowReader(table, members, glossary)
    _read_lines(reader, zip(progress(games), dates.moments, strict=True), found)
    glossary.ask(table.first_side)
    _settle_as_a_whole(table, glossary, found)
    bad_headings = {
        layout.headings[number].line.number: Problem(layout.headings[number].line, moment)
        for number, moment in zip(numbers, dates.moments, strict=True)
        if number in layout.headings and isinstance(moment, BadRow)
    }
    found.problems += bad_headings.values()
    found.rows = ordering.in_order_of_play(table, found.rows, dates.newest_first, found.notes)
    found.names.update(name for row in found.rows for name in row.a + row.b)
    found.note_what_is_left_out()
    if not table.is_literal:
        # What is read with a stand-in for an answer is not worth doubting yet.
        checks = [*doubts.about_names(found.names, members)]
        checks += doubts.about_lines_left_out(table, layout, found.names)
        if not answers.lack("means"):
            checks += doubts.about_outcomes(table, [row for row in found.rows if row.b])
        if not answers.lack("date_order", "first_year"):
            checks += doubts.about_dates(found.rows, texts, layout, dates)
        found.doubts = [doubt for doubt in checks if doubt.cases]
    return found


def _digests(table: Table, lines: Sequence[SheetLine], days: Sequence[str]) -> Iterator[str]:
    """A line with no date of its own is known together with the one that it stands under."""
    header, dates = table.header.cells if table.header else [], table.places("played_at")
    above = ""
    for line, day in zip(lines, days, strict=True):
        above = day or above
        text = "\t".join([*header, "" if any(line.pick(dates)) else above, *line.cells])
        # As the file has it, whichever encoding it is read in.
        yield blake2b(text.encode(table.encoding or "utf-8", "replace"), digest_size=6).hexdigest()


def _read_lines(
    reader: RowReader, lines: Iterable[tuple[SheetLine, Moment]], found: Reading
) -> None:
    today = clock.at(clock.today())
    for line, moment in lines:
        try:
            found.rows.append(reader.read(line, moment or today))
        except Unsure as unsure:
            found.names.update(unsure.args)
        except NoGame as kind:
            found.left_out[str(kind)].append(line.number)
        except BadRow as cause:
            played_at = moment if isinstance(moment, datetime) else None
            # Without its traceback, which would keep every frame of the reading alive.
            found.problems.append(Problem(line, cause.with_traceback(None), played_at))
    found.traits = reader.traits
    if reader.sides.seeded:
        note = _("Brackets are read as seeds or ratings, and dropped from %(names)s.")
        found.notes.append(note % {"names": listed([*map(quoted, sorted(reader.sides.seeded))])})
    if reader.with_unread_details:
        note = _("Details that can’t be read go to the notes, at line %(lines)s.")
        found.notes.append(note % {"lines": listed(reader.with_unread_details)})


def _settle_as_a_whole(table: Table, glossary: Glossary, found: Reading) -> None:
    games = [row for row in found.rows if row.b]
    if seconds := ambiguities.second_listings(table, games, glossary.answers):
        found.left_out[_("Each game is listed twice. Second listings")] = sorted(seconds)
    rows = [row for row in found.rows if row.line.number not in seconds]
    found.rows, contradicted = ambiguities.against_their_scores(table, rows, found.notes)
    for row in contradicted:
        cause = BadOutcome(contradiction(row.outcome.score))
        found.problems.append(Problem(row.line, cause, row.played_at))
