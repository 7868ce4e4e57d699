"""A table's lines as games, with every line accounted for: read, bad, or counted as left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.columns import headers
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.questions import YES_OR_NO, Answers, Question
from ladder.importing.refusals import BadOutcome, BadRow, NoGame, at_line, listed, quoted
from ladder.importing.values import doubts, ordering, timing
from ladder.importing.values.dates import Moment, Precedent, read_dates
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.layout import lay_out
from ladder.importing.values.meanings import Glossary, Unsure
from ladder.importing.values.rows import ParsedRow, RowReader
from ladder.importing.values.scorelines import contradiction
from ladder.models.records import pairing
from ladder.text import scores
from ladder.text.names import name_key

Progress = Callable[[list[SheetLine]], Iterable[SheetLine]]
# With fewer, every game may have had an identical rematch.
_FEWEST_TO_ASK = 4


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
    """Only the whole file can show that games are listed twice, or the order of its scores."""
    games = [row for row in found.rows if row.b]
    if seconds := _second_listings(table, games, glossary.answers):
        found.left_out[_("Each game is listed twice. Second listings")] = sorted(seconds)
        found.rows = [row for row in found.rows if row.line.number not in seconds]
    if against := [row for row in found.rows if row.outcome.against]:
        _settle_scores(table, against, found)


def _settle_scores(table: Table, against: list[ParsedRow], found: Reading) -> None:
    """A score that names the other winner is a slip, unless the file never puts A's score first."""
    written = [row.outcome.score for row in found.rows if row.outcome.score]
    by_sets = (scores.by_sets(scores.pairs(score)) for score in written)
    winner_first = "score" in table.roles and 0 not in by_sets
    if winner_first or len(against) >= max(2, len(written) / 5):
        note = _("The scores are not in the players’ order, so the named winner decides.")
        found.notes.append(note)
        found.rows = [_turned(row) if row.outcome.against else row for row in found.rows]
        return
    found.rows = [row for row in found.rows if not row.outcome.against]
    for row in against:
        cause = BadOutcome(contradiction(row.outcome.score))
        found.problems.append(Problem(row.line, cause, row.played_at))


def _turned(row: ParsedRow) -> ParsedRow:
    return row._replace(outcome=row.outcome._replace(score=scores.flipped(row.outcome.score)))


def _second_listings(table: Table, rows: list[ParsedRow], answers: Answers) -> set[int]:
    """Return the lines that list a game again, as a file does that has each from both sides."""
    if table.is_literal:
        return set()
    header = headers.parsed(table.column("player_b").header)
    # Each row is then one player's own account, which may come at any time of the day.
    is_own_view = bool(header and header.side == "opponent")
    games = defaultdict(list)
    pairing_of = cache(lambda a, b, result: pairing(map(name_key, a), map(name_key, b), result))
    for row in rows:
        who = pairing_of(row.a, row.b, row.outcome.result)
        when = row.played_at.date() if is_own_view else row.played_at
        games[when, who, row.details.get("game")].append(row)
    listings = list(games.values())
    mirrored = {line for same in listings for line in _from_the_other_side(same) if is_own_view}
    seconds = mirrored or {row.line.number for same in listings for row in same[1::2]}
    is_plain = len(seconds) >= 0.4 * len(rows) and (mirrored or _ids_pair_up(table, listings))
    doubled = len(listings) >= _FEWEST_TO_ASK and all(len(same) == 2 for same in listings)
    # With the colours changed, the second is a return game.
    may_be = mirrored or (doubled and not any(x.outcome.white and x.a != y.a for x, y in listings))
    usual = "yes" if is_plain else "" if may_be else "no"
    if not seconds:
        return seconds
    message = _("Lines %(lines)s repeat earlier results. Are those games listed twice?")
    text, reading = message % {"lines": listed(sorted(seconds))}, YES_OR_NO.get(usual, "")
    answer = answers.ask(Question("listed_twice", text, YES_OR_NO, reading=reading))
    return seconds if (answer or usual) == "yes" else set()


def _from_the_other_side(same: list[ParsedRow]) -> list[int]:
    own = sum(row.a == same[0].a for row in same)
    return [row.line.number for row in same if row.a != same[0].a][:own]


def _ids_pair_up(table: Table, listings: list[list[ParsedRow]]) -> bool:
    """Whether a column numbers the games, and each number stands twice with one result."""
    for at in table.places(IGNORE):
        if headers.squashed(table.columns[at].header) in ("id", "matchid", "gameid"):
            counts = (Counter(row.line.pick([at])[0] for row in same) for same in listings)
            if all(set(count.values()) == {2} and "" not in count for count in counts):
                return True
    return False
