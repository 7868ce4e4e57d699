"""An event's crosstable: a square of players where that is mostly full, and otherwise by round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ladder.templatetags.formatting import event_points
from ratings.events import Row, Table, Turn

# A square of so many is easy to read however empty it is.
_SMALL_FIELD = 8
# Past this, the list of each round's results has to do.
MOST_CELLS = 5000


class Mark(NamedTuple):
    text: str
    # The opponent's line in the table. It is 0 in a square, and for a bye.
    opponent: int
    turn: Turn


class Line(NamedTuple):
    row: Row
    # None is the player's own column.
    cells: list[list[Mark] | None]


class Crosstable(NamedTuple):
    is_square: bool
    has_colours: bool
    columns: Sequence[int]
    lines: list[Line]


def of_event(table: Table) -> Crosstable | None:
    numbers = {row.side: number for number, row in enumerate(table.rows, 1)}
    has_byes = any(not turn.opponent for row in table.rows for turn in row.turns)
    is_square = not has_byes and len(numbers) <= max(table.rounds + 1, _SMALL_FIELD)
    columns = range(1, len(numbers) + 1) if is_square else table.round_numbers
    if not 0 < len(columns) * len(numbers) <= MOST_CELLS:
        return None
    lines = []
    for row in table.rows:
        marks = defaultdict(list)
        for turn in row.turns:
            opponent = numbers.get(turn.opponent, 0)
            mark = Mark(_text(turn), 0 if is_square else opponent, turn)
            marks[opponent if is_square else turn.round].append(mark)
        own = numbers[row.side] if is_square else None
        lines.append(Line(row, [None if column == own else marks[column] for column in columns]))
    return Crosstable(is_square, any(result.white for result in table.results), columns, lines)


def _text(turn: Turn) -> str:
    if turn.opponent and turn.walkover:
        return "+" if turn.points else "−"
    return event_points(turn.points)
