"""Adding, correcting and deleting results. Each call is one edit, which can be undone."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import User
from django.db.models import Max

from ladder import clock
from ladder.models import Match, MatchQuerySet, Player, sources
from ladder.models.records import Result, results_in
from ladder.recording import editing, entries
from ladder.recording.entries import Entry
from ladder.trail.models import Action, Edit
from ladder.trail.states import version_of


def add(
    author: User | None, result: Callable[[], Result], newcomers: Sequence[Player] = ()
) -> Entry:
    """Save any new players, and then the result, which is made only once they have ids."""
    with editing.editing(author, Action.ADD) as edit:
        editing.add_players(edit, newcomers)
        match = editing.add_result(edit, result(), sources.of_account(author))
        versions = [version_of(match), *map(version_of, newcomers)]
        entry = Entry(edit.pk, match.pk, [player.pk for player in newcomers], versions)
        if author:
            entries.note_latest(author, entry)
    return entry


def correct(author: User | None, ids: Iterable[int], change: Callable[[Result], Result]) -> Edit:
    """Replace each of these results by what `change` makes of it. That settles any dispute."""
    with editing.editing(author, Action.CHANGE) as edit:
        editing.change_results(edit, ids, lambda result: _corrected(result, change(result), edit))
    return edit


def _corrected(before: Result, after: Result, edit: Edit) -> Result:
    if not after.corrects(before):
        return after.with_paperwork_of(before)
    paperwork = settled(before) if before.disputed else before
    return after.with_paperwork_of(paperwork)._replace(disputed=False, corrected_at=edit.at)


def settled(result: Result) -> Result:
    """Return the result with its dispute ended for good, for those who are in it now."""
    players = sources.joined(map(sources.of_player, result.players))
    return result.undisputed()._replace(settled_for=players)


def newest_id() -> int:
    return Match.objects.aggregate(newest=Max("id"))["newest"] or 0


def delete(author: User | None, ids: Iterable[int]) -> Edit:
    with editing.editing(author, Action.DELETE) as edit:
        editing.delete_results(edit, ids)
    return edit


def move_to_day(author: User | None, matches: MatchQuerySet, day: date) -> Edit:
    """Put these results after that day's others, in their own order."""
    with editing.editing(author, Action.CHANGE) as edit:
        moments = _moments_on(day, matches.exclude(played_on=day))
        editing.revise_results(
            edit,
            moments,
            lambda present: {
                result_id: _corrected(result, result._replace(played_at=moments[result_id]), edit)
                for result_id, result in present.items()
                if result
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
