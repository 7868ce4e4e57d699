"""Putting a line's date and time together, from however many columns hold them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ladder.importing.columns.table import Table
from ladder.importing.spellings.date_spellings import looks_like_time, split
from ladder.importing.values.layout import Layout

# With no am or pm, an hour below this is in the afternoon.
_EARLIEST_HOUR = 7


def when(table: Table, layout: Layout) -> list[str]:
    lines = layout.games

    def column(role: str) -> list[str]:
        places = table.places(role)
        return [line.pick(places)[0] for line in lines] if places else [""] * len(lines)

    days = column("played_at")
    days = [own or spare for own, spare in zip(days, column("spare_date"), strict=True)]
    if "month" in table.roles:
        days = list(map(_from_parts, column("year"), column("month"), days))
    above = {number: heading.text for number, heading in layout.headings.items()}
    days = [day or above.get(line.number, "") for line, day in zip(lines, days, strict=True)]
    if "time" not in table.roles:
        return days
    times = [text if looks_like_time(text) else "" for text in column("time")]
    times = _with_am_or_pm(days, times)
    if "utc" in table.column("time").header.lower():
        times = [text and f"{text}Z" for text in times]
    texts: list[str] = []
    last_day = last_time = ""
    for day, time in zip(days, times, strict=True):
        # A blank stands for the one above it, while the day is the same.
        day = day or (last_day if time else "")
        time = time or (last_time if day == last_day else "")
        texts.append(f"{split(day)[0]} {time}" if day and time else day)
        if day or time:
            last_day, last_time = day or last_day, time
    return texts


def _with_am_or_pm(days: Sequence[str], times: list[str]) -> list[str]:
    """Read times that are all from 1:00 to 12:59 so that each day's stay in the file's order."""
    if not all(re.fullmatch(r"([1-9]|1[0-2]):\d\d", text) for text in times if text):
        return times
    places, day = defaultdict(list), ""
    for at, text in enumerate(times):
        day = days[at] or day
        if text:
            places[day].append(at)
    read = times.copy()
    for own in places.values():
        starts = _EARLIEST_HOUR, 12
        readings = [[_in_24_hours(times[at], start) for at in own] for start in starts]
        ordered = [reading for reading in readings if reading == sorted(reading)]
        ordered += [reading for reading in readings if reading == sorted(reading, reverse=True)]
        for at, text in zip(own, (ordered or readings)[0], strict=True):
            read[at] = text
    return read


def _in_24_hours(text: str, earliest_hour: int) -> str:
    hour = int(text[:-3])
    return f"{hour + 12 * (hour < earliest_hour):02}{text[-3:]}"


def _from_parts(year: str, month: str, day: str) -> str:
    if not (month.isdigit() and day):
        return f"{day} {month} {year}".strip() if day else ""
    return f"{year}-{month}-{day}" if len(year) == 4 else f"{day}.{month}.{year}"
