"""Putting right what someone did under another player's name."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.models import Match, Player, involving
from ladder.models.records import Result
from ladder.recording.editing import change_results, editing
from ladder.recording.refusals import Refused
from ladder.text.dates import written
from ladder.trail.models import Action, Edit


def move_games(author: User, ids: Iterable[int], claimed: Player, right: Player) -> Edit:
    """Give `right` the seat that `claimed` has in these results, and all that it said of them."""
    with editing(author, Action.CHANGE) as edit:
        matches = Match.objects.filter(involving(claimed.pk), id__in=ids)
        if shared := matches.filter(involving(right.pk)).in_replay_order().first():
            message = _("Nothing was moved, since %(name)s is already in this game: %(game)s.")
            game = f"{shared}, {written(shared.played_on, 'short')}"
            raise Refused(message % {"name": right, "game": game})
        change_results(
            edit, matches.values_list("id", flat=True), lambda old: _moved(old, claimed, right)
        )
    return edit


def _moved(result: Result, claimed: Player, right: Player) -> Result:
    def moved(source: str) -> str:
        return right.sources[0] if source in claimed.sources else source

    return result.reseated({claimed.pk: right.pk})._replace(
        entered_by=moved(result.entered_by),
        confirmed_by=tuple(map(moved, result.confirmed_by)),
        disputed_by=moved(result.disputed_by),
        settled_for=tuple(map(moved, result.settled_for)),
    )
