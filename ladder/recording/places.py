"""Where a result goes in its day: where its time says, or else last."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import cache

from django.db.models import Max

from ladder import clock
from ladder.models import Match
from ladder.models.records import Result
from ladder.models.time_fields import place_by_time


def moment_on(day: date) -> datetime:
    """Return the time for a result that is entered with only its day. An earlier day has none."""
    now = clock.now()
    return now if day == now.date() else clock.at(day)


def last_place(day: date) -> int:
    """Return the place of the day's last result. A new one that shares it follows, by its id."""
    last = Match.objects.filter(played_on=day).aggregate(last=Max("place"))["last"]
    return place_by_time(clock.at(day)) if last is None else int(last)


def last_in_its_day(result: Result) -> Result:
    """Place a new result that was given no time. Today's has the time of its entry."""
    return result._replace(place=max(last_place(result.day), place_by_time(result.played_at)))


def placed(result: Result) -> Result:
    """Place a new result, unless it has a place."""
    if result.place is not None:
        return result
    if clock.is_timed(result.played_at):
        return result._replace(place=place_by_time(result.played_at))
    return last_in_its_day(result)


def with_places(results: Iterable[Result]) -> Iterator[tuple[Result, int]]:
    """Place many new results, so that each also follows those before it."""
    last_places = Match.objects.values_list("played_on").annotate(Max("place"))

    @cache
    def stored_in(year: int) -> dict[date, int]:
        return dict(last_places.filter(played_on__year=year))

    previous: dict[date, int] = {}
    for result in results:
        day, place = result.day, place_by_time(result.played_at)
        if not clock.is_timed(result.played_at):
            place = max(place, stored_in(day.year).get(day, place))
        previous[day] = place = max(place, previous.get(day, place))
        yield result, place


class Corrections:
    """Places corrected results. Those that move to one day keep the order in which they come."""

    def __init__(self) -> None:
        self._last: dict[date, int] = {}

    def placed(self, before: Result, after: Result) -> Result:
        has_new_time = after.played_at.time() != before.played_at.time()
        if has_new_time and clock.is_timed(after.played_at):
            return after._replace(place=place_by_time(after.played_at))
        if has_new_time or after.day != before.day:
            if after.day not in self._last:
                self._last[after.day] = last_place(after.day)
            self._last[after.day] += 1
            return after._replace(place=self._last[after.day])
        return after._replace(place=before.place)
