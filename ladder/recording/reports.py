"""Results that players report themselves. They count at once."""

from datetime import date, timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models import Match, MatchQuerySet, Player, involving
from ladder.models.records import Result, results_in
from ladder.recording import editing
from ladder.recording.entries import A_NIGHT, JUST_NOW
from ladder.recording.undoing import Refused
from ladder.storage.transactions import writing
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.successors import merged_players

# Far more than a tournament needs. The first counts a player's disputes and take-backs too.
MOST_REPORTS_A_DAY = 200
MOST_NEW_NAMES_A_DAY = 300


class Twin(NamedTuple):
    """A stored result that may be the game being reported."""

    result_id: int
    agrees: bool


def _today(edits: QuerySet[Edit]) -> int:
    return edits.filter(at__gte=clock.at(clock.today())).count()


def check_allowance(player: Player) -> None:
    if _today(Edit.objects.filter(player_id=player.pk)) >= MOST_REPORTS_A_DAY:
        message = _("You have reached the limit of %(most)s reports a day. Ask an organiser.")
        raise Refused(message % {"most": MOST_REPORTS_A_DAY})


def join_as_new(name: str) -> Player:
    """Add a player who has typed their own name."""
    if _today(Edit.objects.filter(action=Action.JOIN)) >= MOST_NEW_NAMES_A_DAY:
        message = _("The club has reached the limit of %(most)s new names a day. Ask an organiser.")
        raise Refused(message % {"most": MOST_NEW_NAMES_A_DAY})
    player = Player(name=name)
    with editing.editing(player, Action.JOIN) as edit:
        editing.add_players(edit, [player])
        edit.player_id = player.pk
        edit.save()
    return player


def report(player: Player, result: Result) -> Match:
    if player.pk not in result.players:
        raise Refused(_("You can report only games that you played in."))
    with writing():
        check_allowance(player)
        with editing.editing(player, Action.REPORT) as edit:
            return editing.add_result(edit, result)


def twins_of(result: Result, player: Player, *, opened_after: int, after_id: int) -> list[Twin]:
    """Return the stored results that may be this game, oldest first.

    The form was drawn when `opened_after` was the newest id. The player has been shown those up to
    `after_id`, and has said that they are other games.
    """
    days = result.day - timedelta(1), result.day + timedelta(1)
    near = Match.objects.filter(
        involving(player.pk), game=result.game, played_on__range=days, id__gt=after_id
    )
    others = {one: it for one, it in results_in(near) if it.lineup == result.lineup}
    entries = Change.objects.filter(kind=Kind.RESULT, row_id__in=others, before__isnull=True)
    first_entries = {one.row_id: one.edit for one in entries.select_related("edit").order_by("-id")}
    twins = []
    for result_id, edit in sorted(first_entries.items()):
        other = others[result_id]
        if edit.player_id != player.pk:
            may_be_it = other.day == result.day or _is_around_midnight(edit)
        else:
            # The reply to one's own report may have been lost, or a wrong tap be being mended.
            may_be_it = result_id > opened_after or _repeats(result, other, edit)
        if may_be_it:
            twins.append(Twin(result_id, other.pairing == result.pairing))
    return twins


def _is_around_midnight(entry: Edit) -> bool:
    """Whether two players might now give this game different days."""
    midnight, now = clock.at(clock.today()), timezone.now()
    return now - entry.at < A_NIGHT and now - midnight < A_NIGHT


def _repeats(result: Result, own: Result, entry: Edit) -> bool:
    # Nobody gives one game two scores.
    rescored = result.score and own.score and result.score != own.score
    same = (own.day, own.pairing) == (result.day, result.pairing)
    return timezone.now() - entry.at < JUST_NOW and same and not rescored


def _changes_by(player: Player, action: Action, since: date) -> QuerySet[Change]:
    selves = [player.pk, *(one for one, heir in merged_players().items() if heir == player.pk)]
    return Change.objects.filter(
        kind=Kind.RESULT,
        edit__action=action,
        edit__player_id__in=selves,
        edit__at__gte=clock.at(since),
    )


def reported_since(player: Player, since: date) -> MatchQuerySet:
    """Return the results that the player reported from this day on, and that are still here."""
    return Match.objects.filter(id__in=_changes_by(player, Action.REPORT, since).values("row_id"))


def disputed_since(player: Player, since: date) -> MatchQuerySet:
    """Return the results whose open dispute the player raised from this day on."""
    later = Change.objects.filter(
        edit__action=Action.DISPUTE, row_id=OuterRef("row_id"), id__gt=OuterRef("id")
    )
    disputes = _changes_by(player, Action.DISPUTE, since).exclude(Exists(later))
    return Match.objects.filter(id__in=disputes.values("row_id"), disputed=True)


def undo_since(author: User, player: Player, since: date) -> Edit:
    """Delete a player's reports and drop their disputes, as one edit that can be undone."""
    with editing.editing(author, Action.DELETE) as edit:
        editing.revise_results(
            edit,
            disputed_since(player, since).values_list("id", flat=True),
            lambda present: {n: it and it._replace(disputed=False) for n, it in present.items()},
        )
        reported = reported_since(player, since).values_list("id", flat=True)
        editing.revise_results(edit, reported, dict.fromkeys)
    return edit
