"""Adding, correcting and deleting results. Each call is one edit, which can be undone."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder.models import Match, MatchQuerySet, Player, sources
from ladder.models.records import Result
from ladder.recording import editing, places
from ladder.recording.keys import Key
from ladder.recording.refusals import Refused
from ladder.trail.models import Action, Edit


class Submission(NamedTuple):
    result_id: int
    # It has no pk if nothing had to change, and is None if the same request was saved before.
    edit: Edit | None

    @property
    def action(self) -> Action | None:
        return Action(self.edit.action) if self.edit else None

    @property
    def is_new(self) -> bool:
        return self.action in (Action.ADD, Action.REPORT)

    @property
    def may_be_undone(self) -> bool:
        """Whether it added a result, or put another version in one's place or against it."""
        return self.action not in (None, Action.CONFIRM) and bool(self.edit and self.edit.pk)


def add(
    author: User | None,
    result: Callable[[], Result],
    newcomers: Sequence[Player] = (),
    key: Key | None = None,
) -> Submission:
    """Save any new players, and then the result, which is made only once they have ids.

    Nothing is asked, so this is for a game that can't be in already. Otherwise see `submitting`.
    """
    with editing.editing(author, Action.ADD) as edit:
        editing.add_players(edit, newcomers)
        added = key.given_to(result()) if key else result()
        return Submission(editing.add_result(edit, added, sources.of_account(author)).pk, edit)


def correct(author: User | None, ids: Iterable[int], change: Callable[[Result], Result]) -> Edit:
    """Replace each of these results by what `change` makes of it. That settles any dispute."""
    placing = places.Corrections()
    with editing.editing(author, Action.CHANGE) as edit:
        editing.change_results(
            edit,
            ids,
            lambda result: placing.placed(result, corrected(result, change(result))),
        )
    return edit


def corrected(before: Result, after: Result) -> Result:
    """Return an admin's version of a result, with the metadata that goes with a correction."""
    if not after.corrects(before):
        return after.with_metadata_of(before)
    metadata = settled(before) if before.disputed else before
    return after.with_metadata_of(metadata)._replace(disputed=False, corrected_at=timezone.now())


def settled(result: Result) -> Result:
    """Return the result with its dispute ended for good, for those who are in it now."""
    players = tuple(map(sources.of_player, result.players))
    return result.undisputed()._replace(settled_for=players)


def delete(author: User | None, ids: Iterable[int]) -> Edit:
    with editing.editing(author, Action.DELETE) as edit:
        editing.delete_results(edit, ids)
    return edit


def move_to_day(author: User | None, matches: MatchQuerySet, day: date) -> Edit:
    """Put these results after that day's others, in their own order. Each keeps its time."""
    calendar = Match.objects.filter(played_on=day).calendar()
    ids = matches.exclude(played_on=day).in_replay_order().values_list("id", flat=True)
    return correct(
        author,
        ids,
        lambda result: result._replace(played_at=calendar.at(day, result.played_at.time())),
    )


def swap(author: User, earlier_id: int, later_id: int) -> Edit:
    """Exchange two results that follow each other in one game's day."""
    with editing.editing(author, Action.REORDER) as edit:
        earlier = Match.objects.filter(pk=earlier_id).first()
        neighbours = (
            Match.objects.filter(game=earlier.game, played_on=earlier.played_on)
            if earlier
            else Match.objects.none()
        )
        present = dict(neighbours.in_replay_order().values_list("id", "place"))
        order = list(present)
        if (earlier_id, later_id) not in pairwise(order):
            raise Refused(
                _("The order had changed, so nothing was moved. This is how it stands now.")
            )
        position = order.index(earlier_id)
        order[position : position + 2] = later_id, earlier_id
        wanted = _places_for(order, list(present.values()))
        editing.revise_results(
            edit,
            order,
            lambda batch: {
                result_id: result._replace(place=wanted[result_id])
                for result_id, result in batch.items()
                if result
            },
        )
    return edit


def _places_for(order: Sequence[int], day_places: Sequence[int]) -> dict[int, int]:
    """Deal the day's places out to these ids. Results that share a place replay by their ids."""
    wanted: dict[int, int] = {}
    previous_id, previous_place = 0, day_places[0]
    for result_id, place in zip(order, day_places, strict=True):
        least = previous_place if result_id > previous_id else previous_place + 1
        wanted[result_id] = max(place, least)
        previous_id, previous_place = result_id, wanted[result_id]
    return wanted
