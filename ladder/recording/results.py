"""Adding, correcting and deleting results. Each call is one edit, which can be undone."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime

from django.contrib.auth.models import User

from ladder import clock
from ladder.models import Match, Player
from ladder.records import Result
from ladder.trail import editing
from ladder.trail.models import Action, Edit


def add(
    author: User | None, result: Callable[[], Result], newcomers: Sequence[Player] = ()
) -> Match:
    """Save any new players, and then the result, which is made only once they have ids."""
    with editing.editing(author, Action.ADD) as edit:
        editing.add_players(edit, newcomers)
        return editing.add_result(edit, result())


def correct(author: User | None, ids: Iterable[int], change: Callable[[Result], Result]) -> Edit:
    """Replace each of these results by what `change` makes of it."""
    with editing.editing(author, Action.CHANGE) as edit:
        editing.revise_results(
            edit, ids, lambda present: {one: it and change(it) for one, it in present.items()}
        )
    return edit


def delete(author: User | None, ids: Iterable[int]) -> Edit:
    with editing.editing(author, Action.DELETE) as edit:
        editing.revise_results(edit, ids, dict.fromkeys)
    return edit


def moved_to(day: date) -> Callable[[Result], Result]:
    """Return the change that gives a result this day, and keeps its time of day."""
    calendar = Match.objects.filter(played_on=day).calendar()

    def move(result: Result) -> Result:
        moment = (
            result.played_at if result.day == day else calendar.at(day, result.played_at.time())
        )
        return result._replace(played_at=moment)

    return move


def next_moment_on(day: date) -> datetime:
    """Return the time for a new result, which puts it after that day's others."""
    last = Match.objects.filter(played_on=day).latest_first().first()
    earliest = last.moment if last else clock.at(day)
    now = clock.now()
    return max(now, earliest) if day == now.date() else earliest
