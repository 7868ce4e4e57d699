"""Text with a separator between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from ladder.importing.formats.lines import Numbered
from ladder.importing.refusals import Refusal
from ladder.importing.spellings.results_file import COLUMNS

_GAP = re.compile(r"(?<=\S)  +(?=\S)")
_SEPARATOR = re.compile(r"[\t;,|]")

# A note may be as long as the file, whose own size is limited.
csv.field_size_limit(2**31 - 1)


def is_export(text: str) -> bool:
    """Whether this is Ladder's own export, which is read as strict CSV with no guessing."""
    return text.startswith(",".join(COLUMNS))


def rows_of_export(text: str) -> Iterator[Numbered]:
    reader, number = csv.reader(io.StringIO(text, newline=""), strict=True), 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise _stray_quote(number) from None


def rows_of(text: str) -> Iterator[Numbered]:
    text = _with_tabs_for_gaps(text)
    separator, width = _separator(text)
    lone_quote = re.compile(rf'(^|{re.escape(separator)}) ?"(?={re.escape(separator)})')
    number = 1

    def lines() -> Iterator[str]:
        for at, line in enumerate(io.StringIO(text, newline=""), 1):
            # A quotation mark alone in its cell is a ditto mark, and opens nothing.
            if at == number and line.count('"') == 1:
                line = lone_quote.sub(r"\1〃", line)
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            spans_lines = reader.line_num > number
            inner = [line for cell in row for line in cell.splitlines()[1:]] if spans_lines else []
            if any(line.count(separator) >= width - 1 for line in inner):
                raise _stray_quote(number)
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise _stray_quote(number) from None


def _with_tabs_for_gaps(text: str) -> str:
    """Part columns that are only lined up with spaces."""
    lines = text[:10_000].strip().splitlines()
    spaced = [line for line in lines if _GAP.search(line) and not _SEPARATOR.search(line)]
    return _GAP.sub("\t", text) if len(spaced) > len(lines) / 2 else text


def _separator(text: str) -> tuple[str, int]:
    """Return the separator that gives the most rows of one width, and that width."""
    sample = list(islice(io.StringIO(text[:100_000], newline=""), 200))

    def regularity(separator: str) -> tuple[int, int]:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    separator = max("\t;,|", key=regularity)
    return separator, max(regularity(separator)[1], 2)


def _stray_quote(line: int) -> Refusal:
    message = _("Line %(line)s has a stray quotation mark, which swallows later rows.")
    return Refusal(message % {"line": line})
