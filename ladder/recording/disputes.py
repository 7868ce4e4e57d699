"""What becomes of a player's report: taken back, disputed, or settled."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import allowances, results
from ladder.recording.editing import change_results, delete_results, editing
from ladder.recording.refusals import Refused
from ladder.storage.transactions import writing
from ladder.trail.models import Action, Edit
from ladder.trail.states import version_of

TAKE_BACK_WITHIN = timedelta(hours=1)
DISPUTE_WITHIN = timedelta(days=7)
MOST_LISTED = 50


@dataclass
class Case:
    """One result, with the players who reported it and who disputes it, if there are any."""

    match: Match
    reporter: Player | None
    objector: Player | None

    @property
    def version(self) -> str:
        return version_of(self.match)

    def actions_for(self, player: Player | None) -> list[Action]:
        """Return what this player may do to the result now."""
        match, age = self.match, timezone.now() - self.match.entered_at
        if not (player and self.reporter):
            return []
        if player == self.reporter:
            in_time = match.disputed or age < TAKE_BACK_WITHIN
            untouched = not (match.corrected_at or match.settled_for)
            return [Action.WITHDRAW] if in_time and untouched else []
        if match.disputed:
            return [Action.RELENT] if player == self.objector else []
        opposed = player.pk in Result.of(match).opponents_of(self.reporter.pk)
        return [Action.DISPUTE] if opposed and not match.settled and age < DISPUTE_WITHIN else []


def cases_of(matches: Iterable[Match]) -> list[Case]:
    listed = list(matches)
    players = Player.objects.by_source(
        source for match in listed for source in (match.entered_by, match.disputed_by)
    )
    return [
        Case(match, players.get(match.entered_by), players.get(match.disputed_by))
        for match in listed
    ]


def case_of(match: Match) -> Case:
    return cases_of([match])[0]


def open_cases(*conditions: Q) -> list[Case]:
    """Return the disputes that wait to be settled, oldest first."""
    return cases_of(Match.objects.disputed().filter(*conditions).order_by("id")[:MOST_LISTED])


def respond(player: Player, result_id: int, action: Action, version: str) -> None:
    """Take a result back, dispute it or relent, if the player may and has seen it as it is."""
    with writing():
        match = Match.objects.filter(pk=result_id).first()
        if not match:
            raise Refused(_("That result has been taken back or deleted."))
        case = case_of(match)
        if version != case.version:
            raise Refused(_("That result has changed since you saw it. Look at it again."))
        if action not in case.actions_for(player):
            raise Refused(_("You can’t do that to this result now. Ask an organiser."))
        allowances.spend_report(player)
        with editing(player, action) as edit:
            if action == Action.WITHDRAW:
                delete_results(edit, [result_id])
            elif action == Action.RELENT:
                change_results(edit, [result_id], Result.undisputed)
            else:
                disputed = Result.of(match)._replace(
                    disputed=True, disputed_at=edit.at, disputed_by=player.sources[0]
                )
                change_results(edit, [result_id], lambda _present: disputed)


def uphold(author: User, result_id: int) -> Edit:
    with editing(author, Action.UPHOLD) as edit:
        change_results(edit, [result_id], results.settled)
    return edit
