"""The question about the same game: what it offers, in which order, and its answers."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import TextChoices

from ladder.models import Player
from ladder.models.records import Result
from ladder.recording import (
    same_game,
)
from ladder.recording.disputes import Case
from ladder.recording.submitters import Submitter
from ladder.text import scores
from ladder.trail.models import Action


class Remedy(TextChoices):
    """What becomes of a stored result when a submitter says that their own version is right."""

    CORRECT = "correct"
    REPLACE_OWN = "replace"
    # The reporter now says what the objector does.
    ACCEPT = "accept"
    DISPUTE = "dispute"


class SameGameAnswer(NamedTuple):
    """What a submitter has said of the candidates. Each text is a `Choice.key`."""

    # It is the same game, and they have yet to say which version is right.
    same_game: str = ""
    stored_is_right: str = ""
    mine_is_right: str = ""
    # The results up to this id are other games.
    other_than: int = 0


class Choice(NamedTuple):
    """A candidate, as it is put to a submitter."""

    case: Case
    differences: list[str]
    # None if the two agree, or if the submitter can do nothing about it.
    remedy: Remedy | None
    # The field of `SameGameAnswer` that "The same game" fills in.
    if_the_same: str
    is_likely: bool

    @property
    def key(self) -> str:
        """What names it in an answer. An answer about an older version of it counts for nothing."""
        return f"{self.case.match.pk} {self.case.version}"


class Unanswered(Exception):
    """Nothing was saved, since the game may be in already."""

    def __init__(self, submitter: Submitter, arriving: Result, choices: list[Choice]) -> None:
        """The likeliest choice is the first."""
        self.submitter, self.arriving, self.choices = submitter, arriving, choices


class VersionsDiffer(Unanswered):
    """Nothing was saved. It is the game of the one choice, but which version is right?"""


def choice_for(submitter: Submitter, arriving: Result, case: Case) -> Choice:
    differences = same_game.disagreements(case.result, arriving)
    is_own = case.match.entered_by in submitter.sources
    if not differences:
        remedy = None
    elif is_own and case.is_own_to_change and not case.match.disputed:
        remedy = Remedy.REPLACE_OWN
    elif isinstance(submitter.author, Player) and _accepts(submitter.author, arriving, case):
        remedy = Remedy.ACCEPT
    elif submitter.is_admin:
        remedy = Remedy.CORRECT
    elif case.match.settled and isinstance(submitter.author, User):
        remedy = None
    else:
        remedy = Remedy.DISPUTE if case.may_be_disputed_by(submitter.sources) else None
    if remedy == Remedy.DISPUTE and case.match.disputed:
        # The objector only says it again.
        if_the_same = "mine_is_right"
    else:
        # Whoever reports the next morning leaves the day on Today.
        if_the_same = "stored_is_right" if differences in ([], ["day"]) else "same_game"
    return Choice(case, differences, remedy, if_the_same, _is_likely(submitter, arriving, case))


def _is_likely(submitter: Submitter, arriving: Result, case: Case) -> bool:
    """Whether "The same game" is the likelier answer."""
    stored = case.result
    unlike = same_game.unlikeliness(stored, arriving)
    if unlike.winner_differs:
        # Both claim one score, or a game that is played once, or one that an admin has ruled on.
        is_mirrored = scores.are_the_same_points(
            scores.winner_first(stored.score, stored.result),
            scores.winner_first(arriving.score, arriving.result),
        )
        return is_mirrored or bool(stored.event or stored.settled_for)
    if (
        unlike.lacks_same_points
        and not stored.disputed
        and same_game.is_submitted_by(stored, submitter.sources)
    ):
        # With another game of theirs in between, this is a third.
        return not unlike.score_differs and same_game.is_latest(case.match.pk, arriving)
    return not unlike.score_differs


def likeliest_first(submitter: Submitter, arriving: Result, choices: list[Choice]) -> list[Choice]:
    """Of two that are as alike, the one that still lacks their word is the likelier."""

    def order(choice: Choice) -> tuple[same_game.Unlikeliness, bool]:
        stored = choice.case.result
        is_theirs = same_game.is_submitted_by(stored, submitter.sources)
        return same_game.unlikeliness(stored, arriving), is_theirs

    return sorted(choices, key=order)


def _accepts(player: Player, arriving: Result, case: Case) -> bool:
    """Whether the reporter now gives the objector's version. Its score may be only a guess."""
    if not case.claimed or Action.ACCEPT not in case.actions_for(player):
        return False
    return set(same_game.disagreements(case.claimed, arriving)) <= {"day", "score"}
