"""The days of each year on which the club is shut."""

import re
from calendar import isleap, leapdays
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Self

from ratings.periods import DayOfYear, read_day_of_year

_COMMON_YEAR, _LEAP_YEAR = 2001, 2004


@dataclass(frozen=True)
class Breaks:
    """Each span includes both its ends, and may run across New Year."""

    spans: tuple[tuple[DayOfYear, DayOfYear], ...] = ()

    @classmethod
    def read(cls, text: str) -> Self:
        written = re.sub(r"\s*\.\.\s*", "..", text).replace(",", " ").split()
        try:
            ends = [
                [read_day_of_year(end, _LEAP_YEAR) for end in span.split("..")] for span in written
            ]
            return cls(tuple((first, last) for first, last in ends))
        except (ValueError, OverflowError):
            raise ValueError("spans of month-day..month-day") from None

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __str__(self) -> str:
        return ",".join(
            "{:02}-{:02}..{:02}-{:02}".format(*first, *last) for first, last in self.spans
        )

    def __contains__(self, day: date) -> bool:
        day_of_year = day.month, day.day
        return any(
            first <= day_of_year <= last
            if first <= last
            else day_of_year >= first or day_of_year <= last
            for first, last in self.spans
        )

    def examples(self) -> list[tuple[date, date]]:
        """Return each span's ends as dates, of which only the month and day mean anything."""
        return [(date(_LEAP_YEAR, *first), date(_LEAP_YEAR, *last)) for first, last in self.spans]

    def open_days(self, after: date, until: date) -> int:
        """Count the days outside every break, from the day after `after` to `until` itself."""
        if not self.spans:
            return (until - after).days
        return self._open_days_ever(until) - self._open_days_ever(after)

    @cached_property
    def _open_days_ever(self) -> Callable[[date], int]:
        """A board asks about the same few days for every player."""
        return lru_cache(4096)(self._count_open_days)

    def _count_open_days(self, day: date) -> int:
        common, leap = self._running_counts
        leap_years = leapdays(1, day.year)
        before = leap_years * leap[-1] + (day.year - 1 - leap_years) * common[-1]
        return before + (leap if isleap(day.year) else common)[(day - date(day.year, 1, 1)).days]

    @cached_property
    def _running_counts(self) -> list[list[int]]:
        """The open days so far on each day of a common year, and of a leap year."""
        return [
            list(
                accumulate(int(date(year, 1, 1) + timedelta(n) not in self) for n in range(length))
            )
            for year, length in ((_COMMON_YEAR, 365), (_LEAP_YEAR, 366))
        ]
