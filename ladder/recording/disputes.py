"""What becomes of a player's report: taken back, disputed, or settled.

Only `Match.disputed` is stored on the result. Who did what, and when, is read from the trail.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import editing
from ladder.recording.reports import check_allowance
from ladder.recording.undoing import Refused
from ladder.storage.transactions import writing
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.successors import merged_players

TAKE_BACK_WITHIN = timedelta(hours=1)
DISPUTE_WITHIN = timedelta(days=7)


@dataclass
class Case:
    """One result, with the edits that bear on what its players may do."""

    match: Match
    report: Edit | None
    dispute: Edit | None
    # An admin has ended a dispute, by upholding the result or by correcting it.
    settled: bool
    # No admin has corrected it.
    untouched: bool

    @classmethod
    def of(cls, match: Match) -> "Case":
        trail = Change.objects.filter(kind=Kind.RESULT, row_id=match.pk).select_related("edit")
        changes = list(trail.order_by("id"))

        def last(action: Action) -> Edit | None:
            return next((one.edit for one in reversed(changes) if one.edit.action == action), None)

        by_admins = [one for one in changes if not (one.edit.player_id or one.edit.undone)]
        settled = any(
            one.edit.action in (Action.UPHOLD, Action.CHANGE)
            and (one.before or {}).get("disputed")
            and not (one.after or {}).get("disputed")
            for one in by_admins
        )
        untouched = not any(
            after.corrects(before)
            for one in by_admins
            if one.edit.action == Action.CHANGE
            and (before := one.result_before)
            and (after := one.result_after)
        )
        dispute = last(Action.DISPUTE) if match.disputed else None
        return cls(match, last(Action.REPORT), dispute, settled, untouched)

    @property
    def reporter(self) -> Player | None:
        return _player_behind(self.report)

    @property
    def objector(self) -> Player | None:
        return _player_behind(self.dispute)

    @property
    def version(self) -> str:
        return Result.of(self.match).version

    def _is_within(self, limit: timedelta) -> bool:
        return bool(self.report and timezone.now() < self.report.at + limit)

    def actions_for(self, player: Player | None) -> list[Action]:
        """Return what this player may do to the result now."""
        reporter = self.reporter
        if not (player and reporter):
            return []
        if player == reporter:
            in_time = self.match.disputed or self._is_within(TAKE_BACK_WITHIN)
            return [Action.WITHDRAW] if in_time and self.untouched and not self.settled else []
        if self.match.disputed:
            return [Action.RELENT] if player == self.objector else []
        opposed = player.pk in Result.of(self.match).opponents_of(reporter.pk)
        may_object = opposed and not self.settled and self._is_within(DISPUTE_WITHIN)
        return [Action.DISPUTE] if may_object else []


def _player_behind(edit: Edit | None) -> Player | None:
    """Return the player who made an edit, or the one that they have been merged into."""
    if not (edit and edit.player_id):
        return None
    found = Player.objects.filter(pk=edit.player_id).first()
    return found or Player.objects.filter(pk=merged_players().get(edit.player_id, 0)).first()


def open_cases(*conditions: Q) -> list[Case]:
    """Return the disputes that wait to be settled, oldest first."""
    return list(map(Case.of, Match.objects.filter(*conditions, disputed=True).order_by("id")[:50]))


def respond(player: Player, result_id: int, action: Action, version: str) -> None:
    """Take a result back, dispute it or relent, if the player may and has seen it as it is."""
    with writing():
        match = Match.objects.filter(pk=result_id).first()
        if not match:
            raise Refused(_("That result has been taken back or deleted."))
        case = Case.of(match)
        if version != case.version:
            raise Refused(_("That result has changed since you saw it. Look at it again."))
        if action not in case.actions_for(player):
            raise Refused(_("You can’t do that to this result now. Ask an organiser."))
        check_allowance(player)
        _set(
            player,
            action,
            result_id,
            None if action == Action.WITHDRAW else action == Action.DISPUTE,
        )


def uphold(author: User, result_id: int) -> Edit:
    return _set(author, Action.UPHOLD, result_id, disputed=False)


def _set(author: editing.Author, action: Action, result_id: int, disputed: bool | None) -> Edit:
    """Mark the result as disputed or not. None deletes it."""

    def revised(result: Result | None) -> Result | None:
        return None if disputed is None or not result else result._replace(disputed=disputed)

    with editing.editing(author, action) as edit:
        editing.revise_results(edit, [result_id], lambda now: {result_id: revised(now[result_id])})
    return edit
