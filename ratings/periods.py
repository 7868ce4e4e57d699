"""A period is a run of days with a board and a title of its own. A month is one kind."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Protocol


class PeriodKind(Protocol):
    """A way to cut the calendar into periods, with no gaps."""

    # The name of the URL parameter that chooses one.
    key: str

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
