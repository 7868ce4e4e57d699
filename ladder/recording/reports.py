"""Results that players report themselves. They count at once."""

from datetime import date, timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models import Match, MatchQuerySet, Player, involving
from ladder.models.records import Result, results_in
from ladder.recording.entries import A_NIGHT, JUST_NOW
from ladder.storage.transactions import writing
from ladder.trail import editing
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.successors import merged_players
from ladder.trail.undoing import Refused

# Far more than a tournament needs. The first counts a player's disputes and take-backs too.
MOST_REPORTS_A_DAY = 200
MOST_NEW_NAMES_A_DAY = 300


class Twin(NamedTuple):
    """A stored result that may be the game being reported."""

    result_id: int
    result: Result
    entered_by: str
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


def twin_of(result: Result, player: Player, after_id: int = 0) -> Twin | None:
    """Return a result that may be this game, preferring one with the same winner.

    Results up to `after_id` are those that the player has said are other games.
    """
    days = result.day - timedelta(1), result.day + timedelta(1)
    near = Match.objects.filter(
        involving(player.pk), game=result.game, played_on__range=days, id__gt=after_id
    )
    others = {one: it for one, it in results_in(near) if it.lineup == result.lineup}
    entries = Change.objects.filter(kind=Kind.RESULT, row_id__in=others, before__isnull=True)
    first_entries = {one.row_id: one.edit for one in entries.select_related("edit").order_by("-id")}
    twins = [
        Twin(one, other, edit.author_name, other.pairing == result.pairing)
        for one, edit in first_entries.items()
        if _may_be_the_same(result, other := others[one], edit, player)
    ]
    return max(twins, key=lambda twin: (twin.agrees, twin.result_id), default=None)


def _may_be_the_same(result: Result, other: Result, entry: Edit, player: Player) -> bool:
    age = timezone.now() - entry.at
    if entry.player_id != player.pk:
        # Around midnight, two players may give one game different days.
        return other.day == result.day or (age < A_NIGHT and entry.at < clock.at(clock.today()))
    # The reply to one's own report may have been lost. Nobody gives one game two scores.
    rescored = result.score and other.score and result.score != other.score
    same = (other.day, other.pairing) == (result.day, result.pairing)
    return age < JUST_NOW and same and not rescored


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
    disputes = _changes_by(player, Action.DISPUTE, since).values("row_id")
    return Match.objects.filter(id__in=disputes, disputed=True)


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
