"""A file's bytes as numbered lines of text cells: CSV, a workbook's sheets, or PGN."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import charset_normalizer
from django.utils.translation import gettext as _
from pgn_read.core.tagpair_parser import PGNTagPair, TagPairGame

from ladder.importing.formats import workbooks
from ladder.importing.options import Limits, Refusal, TooLarge
from ladder.spreadsheet import unguarded

MOST_COLUMNS = 300
UNFINISHED = "*"
_PGN_WHITE = re.compile(r'\[\s*White\s*"')


class Line(NamedTuple):
    number: int
    cells: list[str]

    def pick(self, places: Iterable[int]) -> list[str]:
        return [self.cells[at] if at < len(self.cells) else "" for at in places]


def sheets_of(data: bytes, limits: Limits) -> dict[str, list[Line]]:
    """Each sheet that holds anything, by name, without its empty lines."""
    if len(data) > limits.megabytes * 1_000_000:
        raise TooLarge(_("The file is larger than %(size)s MB.") % {"size": limits.megabytes})
    if data.startswith(workbooks.SIGNATURES):
        sheets = _workbook(data, limits)
    else:
        text = _decoded(data)
        is_pgn = re.search(r'^\s*\[\s*(Event|White)\s*"', text[:20_000], re.MULTILINE)
        sheets = {"": _lines(_pgn(text) if is_pgn else _csv(text), limits)}
    if not any(sheets.values()):
        raise Refusal(_("The file is empty."))
    return {name: lines for name, lines in sheets.items() if lines}


def _lines(rows: Iterable[tuple[int, list[str]]], limits: Limits) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = [unguarded(cell.strip()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            message = _("Line %(line)s has more than %(most)s columns.")
            raise Refusal(message % {"line": number, "most": MOST_COLUMNS})
        if cells:
            lines.append(Line(number, cells))
        # One more, for the header.
        if len(lines) > limits.rows + 1:
            raise _too_many_rows(limits)
    return lines


def _too_many_rows(limits: Limits) -> TooLarge:
    return TooLarge(_("The file has more than %(rows)s rows.") % {"rows": f"{limits.rows:,}"})


def _decoded(data: bytes) -> str:
    # No threshold: a table of odd names and scores looks like noise to the library.
    best = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best):
        raise Refusal(_("This is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252."))
    return str(best)


def _csv(text: str) -> Iterator[tuple[int, list[str]]]:
    def regularity(separator: str) -> tuple[int, int]:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if row[1:])
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    sample = list(islice(io.StringIO(text[:100_000], newline=""), 200))
    separator = max("\t;,|", key=regularity)
    width = max(regularity(separator)[1], 2)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            inner = (
                [line for cell in row for line in cell.splitlines()[1:]]
                if reader.line_num > number
                else []
            )
            if any(line.count(separator) >= width - 1 for line in inner):
                message = _("Line %(line)s has a stray quotation mark, which swallows later rows.")
                raise Refusal(message % {"line": number})
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        message = _("Line %(line)s has a stray quotation mark, or an endless cell.")
        raise Refusal(message % {"line": number}) from None


def _pgn(text: str) -> Iterator[tuple[int, list[str]]]:
    yield 0, ["Date", "White", "Black", "Result", "Timeout", "Casual"]
    lines = enumerate(text.splitlines(), 1)
    numbers = (number for number, line in lines for _tag in _PGN_WHITE.findall(line))
    # The extra marker ends a last game that lacks its own.
    for game in PGNTagPair(game_class=TagPairGame).read_games(f"{text}\n{UNFINISHED}\n"):
        tags = {name: re.sub(r"\\(.)", r"\1", value) for name, value in game.pgn_tags.items()}
        if tags.keys() & {"White", "Black", "Result"}:
            day = _pgn_date(tags)
            players = [tags.get(name, "").strip("?") for name in ("White", "Black")]
            timeout = re.search(r"time forfeit|on time", tags.get("Termination", ""), re.IGNORECASE)
            flags = (
                "true" * bool(one) for one in (timeout, tags.get("Event", "").startswith("Casual "))
            )
            row = [day, *players, tags.get("Result", ""), *flags]
            yield next(numbers, 0), row
    if next(numbers, None):
        raise Refusal(
            _("Games in this PGN run together: look for an unclosed { or a missing result.")
        )


def _pgn_date(tags: dict[str, str]) -> str:
    for day, time, zone in (
        ("UTCDate", "UTCTime", "Z"),
        ("Date", "UTCTime", "Z"),
        ("Date", "Time", ""),
    ):
        stamp = f"{tags.get(day)} {tags.get(time)}"
        if re.fullmatch(r"[\d.]+ [\d:]+", stamp):
            return stamp + zone
    days = (tags.get(name, "?") for name in ("Date", "UTCDate", "EventDate"))
    return next((day for day in days if day[:1].isdigit()), "")


def _workbook(data: bytes, limits: Limits) -> dict[str, list[Line]]:
    most = limits.unpacked_megabytes
    try:
        if workbooks.unpacked_size(data) > most * 1_000_000:
            raise TooLarge(_("The workbook unpacks to more than %(size)s MB.") % {"size": most})
        with closing(workbooks.rows_of(data)) as rows:
            return {
                sheet: _lines((row[1:] for row in own), limits)
                for sheet, own in groupby(rows, itemgetter(0))
            }
    except workbooks.Damaged:
        raise Refusal(_("This workbook is damaged, locked, or not xlsx, xls or ods.")) from None
    except workbooks.OutOfProportion:
        message = _(
            "A sheet has a stray cell far from its table, or a cell filled down to its end. "
            "Clear that, or copy the table to a new workbook."
        )
        raise Refusal(message) from None
