"""Submitting a result. A game is stored once, however many people and doors submit it."""

from collections.abc import Collection
from contextlib import AbstractContextManager

from django.contrib.auth.models import User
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
    questions,
    results,
    same_game,
)
from ladder.recording.arranged import Seat
from ladder.recording.comparing import facing
from ladder.recording.editing import Api
from ladder.recording.keys import Key
from ladder.recording.questions import Choice, Remedy, SameGameAnswer, Unanswered, VersionsDiffer
from ladder.recording.refusals import Refused
from ladder.recording.results import Submission
from ladder.recording.submitters import Submitter
from ladder.storage.tickets import Tickets
from ladder.storage.transactions import snapshot, write_transaction
from ladder.trail.models import Action, Edit

# For each player, the result that they have just confirmed.
_CONFIRMED = Tickets("confirm")
# For each person, the sides and days of which they have said "another game".
_SEVERAL = Tickets("several")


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
        if stored.lineup == arriving.lineup and not same_game.disagreements(stored, arriving)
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
    choices = [
        questions.choice_for(submitter, arriving, case) for case in disputes.cases_of(matches)
    ]
    for choice in choices:
        if answer.stored_is_right == choice.key:
            return _confirm(submitter, arriving, choice.case.match.pk)
        if answer.mine_is_right == choice.key and choice.remedy:
            return _overrule(submitter, arriving, choice)
        if answer.same_game == choice.key:
            raise VersionsDiffer(submitter, arriving, [choice])
    if unasked := [choice for choice in choices if choice.case.match.pk > answer.other_than]:
        raise Unanswered(
            submitter, arriving, questions.likeliest_first(submitter, arriving, unasked)
        )
    if answer.same_game or answer.stored_is_right or answer.mine_is_right:
        raise Refused(_("The stored result has just gone. If the game was played, enter it again."))
    action = Action.REPORT if isinstance(submitter.author, Player) else Action.ADD
    with _editing(submitter, action) as edit:
        return Submission(editing.add_result(edit, arriving, submitter.sources[0]).pk, edit)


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
    choice = questions.choice_for(submitter, arriving, case)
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
        score = facing(arriving, stored).score or accepted.score
        # A score that the objector gave stands, since they vouch for the result.
        if not claims.gives_a_score(stored):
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
