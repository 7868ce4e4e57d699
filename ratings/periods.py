"""A period is a run of days with a board and a title of its own: a month or a season."""

from bisect import bisect_right
from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Protocol, Self


class PeriodKind(Protocol):
    """A way to cut the calendar into periods, with no gaps."""

    # The name of the URL parameter that chooses one.
    @property
    def key(self) -> str: ...

    def containing(self, day: date) -> "Period": ...

    def identify(self, period: "Period") -> str:
        """Return the period as URLs and downloads write it."""


@dataclass(frozen=True, order=True)
class Period:
    first_day: date
    last_day: date
    kind: PeriodKind = field(compare=False)

    def __str__(self) -> str:
        return self.kind.identify(self)

    @property
    def previous(self) -> "Period":
        return self.kind.containing(self.first_day - timedelta(1))

    @property
    def next(self) -> "Period":
        return self.kind.containing(self.last_day + timedelta(1))


class Months:
    key = "month"

    def containing(self, day: date) -> Period:
        _weekday, length = monthrange(day.year, day.month)
        return Period(day.replace(day=1), day.replace(day=length), self)

    def identify(self, period: Period) -> str:
        return f"{period.first_day:%Y-%m}"


MONTHS = Months()


# A month and a day, which come round each year.
DayOfYear = tuple[int, int]


def read_day_of_year(text: str, in_year: int) -> DayOfYear:
    """Read "09-01" as 1 September. Raise ValueError if that year has no such day."""
    month, day = map(int, text.split("-"))
    date(in_year, month, day)
    return month, day


@dataclass(frozen=True)
class Seasons:
    """Each runs from one start day to the day before the next. With no starts there are none."""

    starts: tuple[DayOfYear, ...] = ()
    key = "season"

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            starts = {read_day_of_year(start, 2001) for start in text.replace(",", " ").split()}
        except (ValueError, OverflowError):
            raise ValueError("days that every year has, as month-day") from None
        return cls(tuple(sorted(starts)))

    def __bool__(self) -> bool:
        return bool(self.starts)

    def __str__(self) -> str:
        return ",".join(f"{month:02}-{day:02}" for month, day in self.starts)

    def containing(self, day: date) -> Period:
        years = range(day.year - 1, day.year + 2)
        starts = [date(year, *start) for year in years for start in self.starts]
        following = bisect_right(starts, day)
        return Period(starts[following - 1], starts[following] - timedelta(1), self)

    def identify(self, period: Period) -> str:
        return period.first_day.isoformat()
