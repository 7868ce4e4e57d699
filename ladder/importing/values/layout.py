"""Which lines hold games, and which only date the games below them, or hold neither."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.importing.columns.roles import OUTCOMES, PLAYERS
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.refusals import NoRowsOfGames, Refusal
from ladder.importing.spellings import cells, vocabulary
from ladder.importing.spellings.date_spellings import looks_like_date

_NOTHING = re.compile("[-=:+]*|NaN")
_DATE_IN_FIGURES = re.compile(r"\d{1,4}([-./])\d{1,2}\1\d{1,4}")


class Heading(NamedTuple):
    line: SheetLine
    text: str


class Layout(NamedTuple):
    games: list[SheetLine]
    other: list[SheetLine]
    # By a game's line, the date that stands above it, if it has none of its own.
    headings: dict[int, Heading]
    # Lines above such a game that look like a date, and aren't one.
    unread_headings: list[Heading]


def lay_out(table: Table) -> Layout:
    players = table.places(*PLAYERS)
    decisive = players + table.places(*OUTCOMES)
    dates = table.places("played_at")
    header = table.header.cells if table.header else None
    lines = table.lines if table.is_literal else _without_dittos(table.lines)
    layout = Layout([], [], {}, [])
    heading = unread = None
    for count, line in enumerate([*table.above, *lines]):
        telling = line.pick(decisive)
        if (
            count < len(table.above)
            or line.cells == header
            or (telling[: len(players)].count("") >= len(players) - 1 and _is_caption(line, table))
            or all(map(_NOTHING.fullmatch, telling))
        ):
            layout.other.append(line)
            is_title = count < len(table.above) and any(line.cells[1:])
            text = "" if is_title else "".join(line.pick(dates)) or next(filter(None, line.cells))
            if _is_date(text):
                heading, unread = Heading(line, text), None
            elif _is_like_a_date(text) and count >= len(table.above):
                unread = Heading(line, text)
            continue
        if header and len(line.cells) == len(header) and sorted(line.cells) == sorted(header):
            message = _("Line %(line)s puts the columns in another order. Import each part alone.")
            raise Refusal(message % {"line": line.number})
        layout.games.append(line)
        if (heading or unread) and any(line.pick(dates)):
            heading = unread = None
        if heading:
            layout.headings[line.number] = heading
        if unread:
            layout.unread_headings.append(unread)
        unread = None
    if not layout.games:
        raise NoRowsOfGames
    return layout


def _is_caption(line: SheetLine, table: Table) -> bool:
    """Whether a line without two players is a total, or a lone cell such as "Week 2" or a date."""
    label, *more = filter(None, line.cells)
    is_numbered = not (more or table.is_literal) and any(map(str.isdigit, label))
    return is_numbered or label.lower().strip(":") in ("total", "totals", "sum")


def _is_date(text: str) -> bool:
    """Whether it is meant as one, though there may be no such day."""
    return bool(_DATE_IN_FIGURES.fullmatch(text)) or (len(text) > 3 and looks_like_date(text))


def _is_like_a_date(text: str) -> bool:
    numbers = re.findall(r"\d+", text)
    starts = (word[:3] for word in map(vocabulary.plain, re.findall(r"[^\W\d]+", text)))
    days_and_months = {*vocabulary.months(), *vocabulary.weekdays(), "st", "nd", "rd", "th"}
    return len(numbers) > 1 or (bool(numbers) and not days_and_months.isdisjoint(starts))


def _without_dittos(lines: list[SheetLine]) -> list[SheetLine]:
    dittos = set(filter(cells.is_ditto, {cell for line in lines for cell in line.cells}))
    if not dittos:
        return lines
    above: dict[int, str] = {}
    filled = []
    for line in lines:
        written = enumerate(line.cells)
        texts = [above.get(at, "") if cell in dittos else cell for at, cell in written]
        above |= {at: text for at, text in enumerate(texts) if text}
        filled += [SheetLine(line.number, texts)] if any(texts) else []
    return filled
