"""What every format gives: numbered lines of text cells."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.importing.refusals import Limits, Refusal, TooLarge
from ladder.text.spreadsheet import unguarded

MOST_COLUMNS = 300
# A line's number and its cells. A header that the format implies is line 0.
Numbered = tuple[int, list[str]]


class SheetLine(NamedTuple):
    number: int
    cells: list[str]

    def pick(self, places: Iterable[int]) -> list[str]:
        cells, width = self.cells, len(self.cells)
        return [cells[at] if at < width else "" for at in places]

    def __str__(self) -> str:
        return " | ".join(filter(None, self.cells))


def collected(rows: Iterable[Numbered], limits: Limits) -> list[SheetLine]:
    """Return the lines that hold anything, trimmed."""
    lines, cells_left = [], limits.megabytes * 1_000_000
    for number, row in rows:
        # JSON can leave out the cells that are blank, so a small file may stand for very many.
        if (cells_left := cells_left - len(row)) < 0:
            message = _("As a table, the file is larger than %(size)s MB.")
            raise TooLarge(message % {"size": limits.megabytes})
        cells = list(map(unguarded, map(str.strip, row)))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            message = _("Line %(line)s has more than %(most)s columns.")
            raise Refusal(message % {"line": number, "most": MOST_COLUMNS})
        if cells:
            lines.append(SheetLine(number, cells))
        # Less one, for the header.
        limits.check_rows(len(lines) - 1)
    return lines
