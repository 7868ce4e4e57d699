"""Putting a line's date and time together, from however many columns hold them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ladder import scores
from ladder.importing.columns.headers import squashed
from ladder.importing.columns.table import Table
from ladder.importing.formats.sheets import Line
from ladder.importing.spellings.date_spellings import looks_like_time, split

# With no am or pm, a game at an hour below this was played in the afternoon.
_EARLIEST_HOUR = 7


def when(table: Table, lines: Sequence[Line]) -> list[str]:
    def column(role: str) -> list[str]:
        places = table.places(role)
        return [line.pick(places)[0] for line in lines] if places else [""] * len(lines)

    days = [
        own or spare for own, spare in zip(column("played_at"), column("spare_date"), strict=True)
    ]
    if "month" in table.roles:
        days = list(map(_from_parts, column("year"), column("month"), days))
    if "time" not in table.roles:
        return days
    times = [text if looks_like_time(text) else "" for text in column("time")]
    if all(re.fullmatch(r"([1-9]|1[0-2]):\d\d", text) for text in times if text):
        times = [
            f"{text} pm" if text and int(text[:-3]) < _EARLIEST_HOUR else text for text in times
        ]
    texts: list[str] = []
    last_day = last_time = ""
    for day, time in zip(days, times, strict=True):
        # A blank stands for the one above it, while the day is the same.
        day = day or (last_day if time else "")
        time = time or (last_time if day == last_day else "")
        texts.append(f"{split(day)[0]} {time}" if day and time else day)
        last_day, last_time = day or last_day, time or last_time * (not day)
    return texts


def counts_up_each_day(table: Table) -> bool:
    """Whether a game or round number, starting again and again, rises down the file."""
    for at, column in enumerate(table.columns):
        if (
            re.fullmatch("(game|match|round)(number|num|no)?", squashed(column.header))
            and column.numeric
        ):
            numbers = [scores.number(line.pick([at])[0]) or 0 for line in table.lines[:200]]
            steps = [after - before for before, after in pairwise(numbers)]
            if min(steps, default=0) < 0 and steps.count(1) > len(steps) / 2:
                return True
    return False


def _from_parts(year: str, month: str, day: str) -> str:
    if not (month.isdigit() and day):
        return f"{day} {month} {year}".strip() if day else ""
    return f"{year}-{month}-{day}" if len(year) == 4 else f"{day}.{month}.{year}"
