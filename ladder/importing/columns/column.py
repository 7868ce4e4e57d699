"""A column of a file, and what its cells look like."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ladder.importing.columns.roles import IGNORE
from ladder.importing.spellings import cells
from ladder.importing.spellings.date_spellings import looks_like_date, looks_like_time
from ladder.importing.spellings.vocabulary import means
from ladder.text import scores
from ladder.text.names import name_key

# A round in a Swiss table: 12w1, W12, +5, 3-/b.
_ROUND = re.compile(r"\d+ ?[wbs] ?[10½+=-]|[wdl+=-] *\d+|\d+[-+=](/[bw]\d?)?", re.IGNORECASE)
_TIME_CONTROLS = {f"{minutes}:00" for minutes in (1, 2, 3, 4, 5, 7, 10, 15, 20)}


class Column(NamedTuple):
    """A header, and a sample of the cells under it."""

    header: str
    sample: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.sample if cell.lower().strip("-") not in cells.BLANKS]

    def mostly(self, test: Callable[[str], object]) -> bool:
        filled = self.filled
        return sum(bool(test(cell)) for cell in filled) > len(filled) / 2

    @property
    def empty(self) -> bool:
        return not self.filled

    @property
    def numeric(self) -> bool:
        return self.mostly(lambda cell: scores.number(cell) is not None)

    def exceeds(self, limit: float) -> bool:
        return self.mostly(lambda cell: (scores.number(cell) or 0) > limit)

    @property
    def wordy(self) -> bool:
        has_words = self.mostly(lambda x: any(map(str.isalpha, x)) and not looks_like_date(x))
        return has_words and not self.is_a_round

    @property
    def is_a_round(self) -> bool:
        return self.mostly(_ROUND.fullmatch) and not self.numeric

    @property
    def scored(self) -> bool:
        return self.mostly(lambda cell: scores.pairs(cell) and cell != "1/2")

    @property
    def dated(self) -> bool:
        return self.mostly(looks_like_date)

    @property
    def plainly_dated(self) -> bool:
        """Whether the cells can only be dates."""
        return self.mostly(lambda x: len(x) > 7 and not scores.pairs(x) and looks_like_date(x))

    @property
    def timed(self) -> bool:
        controls = {re.sub("^0(?=[1-5])", "", cell) for cell in self.filled} <= _TIME_CONTROLS
        return self.mostly(looks_like_time) and not controls

    @property
    def names_people(self) -> bool:
        """Whether it holds words that are no answers or outcomes."""

        def is_answer(cell: str) -> bool:
            is_a_word = any(means(cell, word) for word in ("win", "loss", "draw", "versus"))
            return is_a_word or len(cell) == 1 or cells.flag(cell) is not None

        return self.wordy and not self.mostly(is_answer)

    def repeats_one_of(self, *others: "Column", share: float = 0.5) -> bool:
        """Whether, row by row, it names one of the players in these columns."""
        rows = list(zip(*(map(name_key, column.sample) for column in (self, *others)), strict=True))
        named = sum(bool(own) and own in rest for own, *rest in rows)
        return named > sum(not means(cell, "draw") for cell in self.filled) * share


def verdict_role(column: Column, taken: Sequence[str], *, called_result: bool = False) -> str:
    """Return the role of a column called Score or Result, going by what its cells hold."""
    chess = all(cells.is_chess_result(cell) or not scores.pairs(cell) for cell in column.filled)
    has_points = {"score_a", "winner_score"} & {*taken}
    if column.scored and not chess:
        return IGNORE if has_points else "score"
    if not (called_result or column.numeric):
        # Beside columns of points, it is only their detail.
        if has_points:
            return IGNORE
        with_sets = filter(scores.sets_in, column.filled)
        if "winner" in taken and not all(map(cells.is_chess_result, with_sets)):
            return "score"
    numbers = {scores.number(cell) for cell in column.filled}
    # Beside a named winner, 0 and 1 are goals, and only a half says something new.
    goals = {"winner", "score_a"} & {*taken} and not {0.5} <= numbers <= {0, 0.5, 1}
    is_count = (goals and column.exceeds(1)) if called_result else (goals or column.exceeds(1))
    if "result" in taken or (column.numeric and is_count):
        return IGNORE if column.numeric else "score"
    return "result"
