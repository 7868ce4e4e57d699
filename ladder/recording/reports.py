"""Results that players report themselves. They count at once."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models import Match, Player, involving
from ladder.models.records import Result, results_in
from ladder.recording import allowances, editing
from ladder.recording.entries import A_NIGHT, JUST_NOW
from ladder.recording.refusals import Refused
from ladder.trail.models import Action, Edit


class Twin(NamedTuple):
    """A stored result that may be the game being reported."""

    result_id: int
    agrees: bool


def report(player: Player, result: Result) -> Match:
    if player.pk not in result.players:
        raise Refused(_("You can report only games that you played in."))
    with editing.editing(player, Action.REPORT) as edit:
        allowances.spend_report(player)
        return editing.add_result(edit, result, player.sources[0])


def twins_of(result: Result, player: Player, *, opened_after: int, after_id: int) -> list[Twin]:
    """Return the stored results that may be this game, oldest first.

    The form was drawn when `opened_after` was the newest id. The player has been shown those up to
    `after_id`, and has said that they are other games.
    """
    days = result.day - timedelta(1), result.day + timedelta(1)
    near = Match.objects.filter(
        involving(player.pk), game=result.game, played_on__range=days, id__gt=after_id
    )
    twins = []
    for result_id, other in results_in(near.order_by("id")):
        if other.lineup != result.lineup:
            continue
        age = timezone.now() - (other.entered_at or other.played_at)
        if other.entered_by not in player.sources:
            may_be_it = other.day == result.day or _is_around_midnight(age)
        else:
            # The reply to one's own report may have been lost, or a wrong tap be being mended.
            may_be_it = result_id > opened_after or (age < JUST_NOW and _repeats(result, other))
        if may_be_it:
            twins.append(Twin(result_id, other.pairing == result.pairing))
    return twins


def _is_around_midnight(age: timedelta) -> bool:
    """Whether two players might now give a game that was entered so long ago different days."""
    return age < A_NIGHT and timezone.now() - clock.at(clock.today()) < A_NIGHT


def _repeats(result: Result, own: Result) -> bool:
    # Nobody gives one game two scores.
    rescored = result.score and own.score and result.score != own.score
    return (own.day, own.pairing) == (result.day, result.pairing) and not rescored


def undo_all(author: User, reported: Iterable[int], disputed: Iterable[int]) -> Edit:
    """Delete a player's reports and drop their disputes, as one edit that can be undone."""
    with editing.editing(author, Action.DELETE) as edit:
        editing.change_results(edit, disputed, Result.undisputed)
        editing.delete_results(edit, reported)
    return edit
