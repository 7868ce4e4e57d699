"""Adding, correcting and deleting results. Each call is one edit, which can be undone."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import User
from django.db.models import Max

from ladder import clock
from ladder.models import Match, MatchQuerySet, Player
from ladder.models.records import Result, results_in
from ladder.recording import editing
from ladder.trail.models import Action, Edit


def add(
    author: User | None, result: Callable[[], Result], newcomers: Sequence[Player] = ()
) -> Match:
    """Save any new players, and then the result, which is made only once they have ids."""
    with editing.editing(author, Action.ADD) as edit:
        editing.add_players(edit, newcomers)
        return editing.add_result(edit, result())


def correct(author: User | None, ids: Iterable[int], change: Callable[[Result], Result]) -> Edit:
    """Replace each of these results by what `change` makes of it. That settles any dispute."""
    with editing.editing(author, Action.CHANGE) as edit:
        editing.revise_results(
            edit,
            ids,
            lambda present: {one: it and _settled(it, change(it)) for one, it in present.items()},
        )
    return edit


def _settled(before: Result, after: Result) -> Result:
    return after._replace(disputed=False) if after.corrects(before) else after


def newest_id() -> int:
    return Match.objects.aggregate(newest=Max("id"))["newest"] or 0


def delete(author: User | None, ids: Iterable[int]) -> Edit:
    with editing.editing(author, Action.DELETE) as edit:
        editing.revise_results(edit, ids, dict.fromkeys)
    return edit


def move_to_day(author: User | None, matches: MatchQuerySet, day: date) -> Edit:
    """Put these results after that day's others, in their own order."""
    with editing.editing(author, Action.CHANGE) as edit:
        moments = _moments_on(day, matches.exclude(played_on=day))
        editing.revise_results(
            edit,
            moments,
            lambda present: {
                one: it and _settled(it, it._replace(played_at=moments[one]))
                for one, it in present.items()
            },
        )
    return edit


def _moments_on(day: date, matches: MatchQuerySet) -> dict[int, datetime]:
    """Return a moment on that day for each result. It keeps its time, if that is late enough."""
    on_day = Match.objects.filter(played_on=day)
    calendar, last = on_day.calendar(), on_day.latest_first().first()
    moment, previous = (last.moment, last.pk) if last else (calendar.at(day), 0)
    end_of_day, moments = calendar.at(day, time.max), {}
    for one, result in results_in(matches.in_replay_order()):
        # At the same moment, the lower id would be replayed first.
        earliest = moment + timedelta(seconds=one < previous)
        moment = min(max(calendar.at(day, result.played_at.time()), earliest), end_of_day)
        moments[one], previous = moment, one
    return moments


def next_moment_on(day: date) -> datetime:
    """Return the time for a new result, which puts it after that day's others."""
    last = Match.objects.filter(played_on=day).latest_first().first()
    earliest = last.moment if last else clock.at(day)
    now = clock.now()
    return max(now, earliest) if day == now.date() else earliest
