"""Submitting a result. A game is stored once, however many people and doors submit it."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import TextChoices
from django.utils.translation import gettext as _

from ladder.models import Match, Player, sources
from ladder.models.records import Result, results_in
from ladder.recording import (
    allowances,
    arranged,
    claims,
    disputes,
    editing,
    places,
    results,
    same_game,
)
from ladder.recording.arranged import Seat
from ladder.recording.disputes import Case
from ladder.recording.editing import Api
from ladder.recording.keys import Key
from ladder.recording.refusals import Refused
from ladder.recording.results import Submission
from ladder.storage.tickets import Tickets
from ladder.storage.transactions import snapshot, write_transaction
from ladder.text import scores
from ladder.trail.models import Action, Edit

# For each player, the result that they have just confirmed.
_CONFIRMED = Tickets("confirm")
# For each person, the sides and days of which they have said "another game".
_SEVERAL = Tickets("several")


class Submitter(NamedTuple):
    author: Player | User | Api
    # The first is the one to record.
    sources: Sequence[str]

    @classmethod
    def person(cls, author: Player | User | Api) -> "Submitter":
        if isinstance(author, Player):
            return cls(author, author.sources)
        if isinstance(author, Api):
            return cls(author, [sources.API])
        return cls(author, [sources.of_account(author)])

    @property
    def is_admin(self) -> bool:
        return isinstance(self.author, User) and self.author.has_perm("ladder.change_match")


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


def submit_result(
    author: Player | User | Api, arriving: Result, answer: SameGameAnswer, key: Key | None = None
) -> Submission:
    """Take a person's word of a game, and give it its board or fixture.

    Raise `Unanswered` if they must be asked first.
    """
    submitter = Submitter.person(author)
    with write_transaction():
        under_key = key.results() if key else {}
        for result_id, stored in under_key.items():
            if key and key.is_resent(stored):
                return Submission(result_id, None)
        arriving = key.given_to(arriving) if key else arriving
        with snapshot():
            seat = arranged.open_board(arriving)
            arriving = arranged.on_board(arriving, seat.board) if seat else arriving
            arriving = arranged.as_paired(arriving)
        # After Back, a changed form may be the same game put right.
        by_this_form = {
            result_id
            for result_id, stored in under_key.items()
            if stored.lineup == arriving.lineup and not same_game.is_another_game(stored, arriving)
        }
        # After Back, that answer may be the very one that is being changed.
        has_played_several = not by_this_form and bool(
            _SEVERAL.get(_day_of_play(submitter, arriving))
        )
        found = {
            *same_game.candidates_for_a_person(
                arriving, submitter.sources, has_played_several=has_played_several
            ),
            *by_this_form,
            *_just_confirmed(submitter, arriving),
        }
        submission = _settle(submitter, arriving, found, answer)
        if found and submission.is_new:
            _SEVERAL.put(_day_of_play(submitter, arriving), {"said": True}, same_game.A_DAY)
        if not submission.is_new:
            _withdraw_own(submitter, by_this_form - {submission.result_id})
        if seat and submission.is_new:
            seat.board.result_id = submission.result_id
            seat.night.save()
    return submission


def submit_from_board(
    author: User, arriving: Result, answer: SameGameAnswer, seat: Seat
) -> Submission:
    """Take an organiser's tap on a board. The caller saves the night."""
    submitter, arriving = (
        Submitter(author, [sources.BOARD]),
        arranged.as_paired(arranged.on_board(arriving, seat.board)),
    )
    found = same_game.candidates(arriving, submitter.sources, excluding=seat.night.result_ids)
    taken = same_game.taken_unasked(arriving, found)
    # One from before the pairing is more likely an earlier game, so that is asked about.
    if taken and taken > seat.board.after_id:
        submission = _confirm(submitter, arriving, taken)
    else:
        submission = _settle(submitter, arriving, found, answer)
    seat.board.result_id = submission.result_id
    return submission


def _day_of_play(submitter: Submitter, arriving: Result) -> str:
    return f"{submitter.sources[0]} {arriving.lineup} {arriving.day}"


def note_confirmation(player: Player, result_id: int) -> None:
    """Someone who came to report a game may tap "That's right" on it, and then report it too."""
    _CONFIRMED.put(player.sources[0], {"result": result_id}, same_game.OWN_ENTRY_WITHIN)


def _just_confirmed(submitter: Submitter, arriving: Result) -> list[int]:
    ticket = _CONFIRMED.get(submitter.sources[0])
    noted = results_in(Match.objects.filter(pk=ticket.data["result"])) if ticket else ()
    return [
        result_id
        for result_id, stored in noted
        if stored.lineup == arriving.lineup and not same_game.differences(stored, arriving)
    ]


def _withdraw_own(submitter: Submitter, ids: Collection[int]) -> None:
    """Take back what a form saved as another game, since it is the same game after all."""
    for case in disputes.cases_of(Match.objects.entered_by(*submitter.sources).filter(id__in=ids)):
        if case.is_own_to_change:
            with editing.editing(submitter.author, Action.WITHDRAW) as edit:
                editing.delete_results(edit, [case.match.pk])


def _settle(
    submitter: Submitter, arriving: Result, candidates: Collection[int], answer: SameGameAnswer
) -> Submission:
    """Act on the answer, or add the result if no candidate is left to ask about."""
    matches = Match.objects.filter(id__in=candidates).order_by("id")
    choices = [_choice(submitter, arriving, case) for case in disputes.cases_of(matches)]
    for choice in choices:
        if answer.stored_is_right == choice.key:
            return _confirm(submitter, arriving, choice.case.match.pk)
        if answer.mine_is_right == choice.key and choice.remedy:
            return _overrule(submitter, arriving, choice)
        if answer.same_game == choice.key:
            raise VersionsDiffer(submitter, arriving, [choice])
    if unasked := [choice for choice in choices if choice.case.match.pk > answer.other_than]:
        unasked.sort(key=partial(_unlikeliness, submitter, arriving))
        raise Unanswered(submitter, arriving, unasked)
    if answer.same_game or answer.stored_is_right or answer.mine_is_right:
        raise Refused(_("The stored result has just gone. If the game was played, enter it again."))
    action = Action.REPORT if isinstance(submitter.author, Player) else Action.ADD
    with _editing(submitter, action) as edit:
        return Submission(editing.add_result(edit, arriving, submitter.sources[0]).pk, edit)


def _choice(submitter: Submitter, arriving: Result, case: Case) -> Choice:
    differences = same_game.differences(case.result, arriving)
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
    winner_differs, score_differs, points_differ, _count = same_game.unlikeliness(stored, arriving)
    if winner_differs:
        # Both claim one score, or a game that is played once, or one that an admin has ruled on.
        is_mirrored = scores.are_the_same_points(
            scores.winner_first(stored.score, stored.result),
            scores.winner_first(arriving.score, arriving.result),
        )
        return is_mirrored or bool(stored.event or stored.settled_for)
    if (
        points_differ
        and not stored.disputed
        and same_game.is_submitted_by(stored, submitter.sources)
    ):
        # With another game of theirs in between, this is a third.
        return not score_differs and same_game.is_latest(case.match.pk, arriving)
    return not score_differs


def _unlikeliness(submitter: Submitter, arriving: Result, choice: Choice) -> tuple[Any, ...]:
    """Of two that are as alike, the one that still lacks their word is the likelier."""
    stored = choice.case.result
    is_theirs = same_game.is_submitted_by(stored, submitter.sources)
    return *same_game.unlikeliness(stored, arriving), is_theirs


def _accepts(player: Player, arriving: Result, case: Case) -> bool:
    """Whether the reporter now gives the objector's version. Its score may be only a guess."""
    if not case.claimed or Action.ACCEPT not in case.actions_for(player):
        return False
    return set(same_game.differences(case.claimed, arriving)) <= {"day", "score"}


def _confirm(submitter: Submitter, arriving: Result, result_id: int) -> Submission:
    with _editing(submitter, Action.CONFIRM) as edit:
        editing.change_results(
            edit,
            [result_id],
            lambda stored: disputes.confirmed(
                same_game.filled_in(_with_keys(stored, arriving), arriving), submitter.sources
            ),
        )
    return Submission(result_id, edit)


def overrule(submitter: Submitter, arriving: Result, result_id: int) -> Submission:
    """Put the submitter's version in a result's place or, if they may not, dispute it."""
    (case,) = disputes.cases_of(Match.objects.filter(pk=result_id))
    choice = _choice(submitter, arriving, case)
    if not choice.remedy:
        raise Refused(_("Only an admin can change this result now."))
    return _overrule(submitter, arriving, choice)


def _overrule(submitter: Submitter, arriving: Result, choice: Choice) -> Submission:
    stored, result_id = choice.case.result, choice.case.match.pk
    version, action = same_game.overruled(stored, arriving), Action.CHANGE
    if choice.remedy == Remedy.DISPUTE:
        claim, action = claims.of_version(stored, version), Action.DISPUTE
        wanted = disputes.disputed(stored, submitter.sources, claim, stored.dispute_reason)
    elif choice.remedy == Remedy.ACCEPT:
        accepted, action = disputes.accepted(choice.case), Action.ACCEPT
        score = same_game.facing(arriving, stored).score or accepted.score
        # A score that the objector gave stands, since they vouch for the result.
        if "score" not in (stored.claim or ()):
            accepted = accepted._replace(score=score)
        wanted = same_game.filled_in(accepted, arriving)
    else:
        if choice.remedy == Remedy.CORRECT:
            version = disputes.confirmed(results.corrected(stored, version), submitter.sources)
        wanted = places.Corrections().placed(stored, version)
    with _editing(submitter, action) as edit:
        editing.change_results(edit, [result_id], lambda _present: _with_keys(wanted, arriving))
    return Submission(result_id, edit)


def _with_keys(stored: Result, arriving: Result) -> Result:
    return stored._replace(entry_keys=tuple(dict.fromkeys(stored.entry_keys + arriving.entry_keys)))


def _editing(submitter: Submitter, action: Action) -> AbstractContextManager[Edit]:
    if isinstance(submitter.author, Player):
        allowances.spend_report(submitter.author)
    return editing.editing(submitter.author, action)
