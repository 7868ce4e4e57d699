"""Telling the club of a game. It is stored once, however many people and doors tell of it."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import TextChoices
from django.utils.translation import gettext as _

from ladder.models import Match, Player, sources
from ladder.models.records import Result, results_in
from ladder.recording import allowances, claims, disputes, editing, places, results, same_game
from ladder.recording.disputes import Case
from ladder.recording.editing import Api
from ladder.recording.refusals import Refused
from ladder.recording.results import Told
from ladder.storage.tickets import Tickets
from ladder.storage.transactions import write_transaction
from ladder.trail.models import Action, Edit

# For each form, the result that it told of. Back and another tap is then asked about it.
_TOLD = Tickets("told")
_FORM_REMEMBERED_FOR = timedelta(days=1)


class Teller(NamedTuple):
    author: Player | User | Api
    # The first is the one to record.
    sources: Sequence[str]

    @classmethod
    def person(cls, author: Player | User | Api) -> "Teller":
        if isinstance(author, Player):
            return cls(author, author.sources)
        if isinstance(author, Api):
            return cls(author, [sources.API])
        return cls(author, [sources.of_account(author)])

    @property
    def is_admin(self) -> bool:
        return isinstance(self.author, User) and self.author.has_perm("ladder.change_match")


class Remedy(TextChoices):
    """What becomes of a stored result when a teller says that their own version is right."""

    CORRECT = "correct"
    REPLACE_OWN = "replace"
    DISPUTE = "dispute"


class Answer(NamedTuple):
    """What a teller has said of the candidates. Each of the first two is a `Choice.key`."""

    stored_is_right: str = ""
    mine_is_right: str = ""
    # The results up to this id are other games.
    other_than: int = 0


class Choice(NamedTuple):
    """A candidate, as it is put to a teller."""

    case: Case
    differences: list[str]
    # None if the two agree, or if the teller can do nothing about it.
    remedy: Remedy | None

    @property
    def key(self) -> str:
        """What names it in an answer. An answer about an older version of it counts for nothing."""
        return f"{self.case.match.pk} {self.case.version}"


class Unanswered(Exception):
    """Nothing was saved, since the game may be in already."""

    def __init__(self, teller: Teller, arriving: Result, choices: list[Choice]) -> None:
        self.teller, self.arriving, self.choices = teller, arriving, choices


def tell(
    author: Player | User | Api, arriving: Result, answer: Answer, form_token: str = ""
) -> Told:
    """Take a person's word of a game. Raise `Unanswered` if they must be asked first."""
    teller = Teller.person(author)
    with write_transaction():
        by_this_form = _noted(form_token, arriving) if form_token else {}
        just_confirmed = {
            result_id
            for result_id, stored in _noted(teller.sources[0], arriving).items()
            if not same_game.differences(stored, arriving)
        }
        found = {
            *same_game.candidates_for_a_person(arriving, teller.sources),
            *by_this_form,
            *just_confirmed,
        }
        told = settle(teller, arriving, found, answer)
        if not told.is_new:
            _withdraw_own(teller, by_this_form.keys() - {told.result_id})
        if form_token:
            _TOLD.put(form_token, {"result": told.result_id}, _FORM_REMEMBERED_FOR)
    return told


def note_confirmation(player: Player, result_id: int) -> None:
    """Someone who came to report a game may tap "That's right" on it, and then report it too."""
    _TOLD.put(player.sources[0], {"result": result_id}, same_game.OWN_ENTRY_WITHIN)


def _noted(name: str, arriving: Result) -> dict[int, Result]:
    ticket = _TOLD.get(name)
    noted = results_in(Match.objects.filter(pk=ticket.data["result"])) if ticket else ()
    return {result_id: stored for result_id, stored in noted if stored.lineup == arriving.lineup}


def _withdraw_own(teller: Teller, ids: Collection[int]) -> None:
    """Take back what a form saved as another game, since it is the same game after all."""
    for case in disputes.cases_of(Match.objects.entered_by(*teller.sources).filter(id__in=ids)):
        if case.is_own_to_change:
            with editing.editing(teller.author, Action.WITHDRAW) as edit:
                editing.delete_results(edit, [case.match.pk])


def settle(teller: Teller, arriving: Result, candidates: Collection[int], answer: Answer) -> Told:
    """Act on the answer, or add the result if no candidate is left to ask about."""
    matches = Match.objects.filter(id__in=candidates).order_by("id")
    choices = [_choice(teller, arriving, case) for case in disputes.cases_of(matches)]
    for choice in choices:
        if answer.stored_is_right == choice.key:
            return confirm(teller, arriving, choice.case.match.pk)
        if answer.mine_is_right == choice.key and choice.remedy:
            return _overrule(teller, arriving, choice)
    if unasked := [choice for choice in choices if choice.case.match.pk > answer.other_than]:
        raise Unanswered(
            teller, arriving, sorted(unasked, key=lambda choice: len(choice.differences))
        )
    if answer.stored_is_right:
        raise Refused(_("The stored result has just gone. If the game was played, enter it again."))
    action = Action.REPORT if isinstance(teller.author, Player) else Action.ADD
    with _editing(teller, action) as edit:
        return Told(editing.add_result(edit, arriving, teller.sources[0]).pk, edit)


def _choice(teller: Teller, arriving: Result, case: Case) -> Choice:
    differences = same_game.differences(case.result, arriving)
    is_own = case.match.entered_by in teller.sources
    if not differences:
        remedy = None
    elif is_own and case.is_own_to_change and not case.match.disputed:
        remedy = Remedy.REPLACE_OWN
    elif teller.is_admin:
        remedy = Remedy.CORRECT
    elif case.match.settled and isinstance(teller.author, User):
        remedy = None
    else:
        remedy = Remedy.DISPUTE if case.may_be_disputed_by(teller.sources) else None
    return Choice(case, differences, remedy)


def confirm(teller: Teller, arriving: Result, result_id: int) -> Told:
    with _editing(teller, Action.CONFIRM) as edit:
        editing.change_results(
            edit,
            [result_id],
            lambda stored: disputes.confirmed(
                same_game.filled_in(stored, arriving), teller.sources
            ),
        )
    return Told(result_id, edit)


def overrule(teller: Teller, arriving: Result, result_id: int) -> Told:
    """Put the teller's version in a result's place or, if they may not, dispute it."""
    (case,) = disputes.cases_of(Match.objects.filter(pk=result_id))
    choice = _choice(teller, arriving, case)
    if not choice.remedy:
        raise Refused(_("Only an admin can change this result now."))
    return _overrule(teller, arriving, choice)


def _overrule(teller: Teller, arriving: Result, choice: Choice) -> Told:
    stored, result_id = choice.case.result, choice.case.match.pk
    version = same_game.overruled(stored, arriving)
    with _editing(
        teller, Action.DISPUTE if choice.remedy == Remedy.DISPUTE else Action.CHANGE
    ) as edit:
        if choice.remedy == Remedy.DISPUTE:
            wanted = disputes.disputed(stored, teller.sources, claims.of_version(stored, version))
        else:
            if choice.remedy == Remedy.CORRECT:
                version = disputes.confirmed(results.corrected(stored, version), teller.sources)
            wanted = places.Corrections().placed(stored, version)
        editing.change_results(edit, [result_id], lambda _present: wanted)
    return Told(result_id, edit)


def _editing(teller: Teller, action: Action) -> AbstractContextManager[Edit]:
    if isinstance(teller.author, Player):
        allowances.spend_report(teller.author)
    return editing.editing(teller.author, action)
