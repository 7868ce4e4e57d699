"""What the buttons on an event's admin page do. Each saves one edit, and says what it did."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms as django_forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder import clock
from ladder.admin import descriptions
from ladder.admin.common import author
from ladder.boards.event_tables import event_at
from ladder.club.events import EventKind, Fixture
from ladder.club.rounds import Rounds
from ladder.events import forms, pairing
from ladder.loading import history
from ladder.loading.ladders import Ladder
from ladder.models import Match
from ladder.models.records import Result
from ladder.recording import entries, events, fixtures, places, submitting
from ladder.recording.fixtures import PairedRound
from ladder.recording.refusals import OutOfDate, Refused
from ladder.storage.transactions import snapshot
from ladder.web import idempotency, same_game
from ladder.web.access import CORRECT

Action = Callable[[HttpRequest, Rounds], str]

# For each button of a game that is still to play: side A's score, and whether it is a walkover.
_OUTCOMES = {
    "a": (1.0, False),
    "draw": (0.5, False),
    "b": (0.0, False),
    "walkover a": (1.0, True),
    "walkover b": (0.0, True),
}


def asked_for(request: HttpRequest, slug: str) -> Action:
    """Return the action of the button that was pressed. A round is paired now, outside the lock."""
    try:
        with snapshot():
            rounds = Rounds.of(event_at(slug))
            # An address can pass to another event.
            if request.POST.get("event") != str(rounds.event.key):
                raise Refused(_("Someone has just changed this. Look again first."))
            if not {"pair", "rest"} & request.POST.keys():
                return next((_ACTIONS[name] for name in _ACTIONS if name in request.POST), _refuse)
            is_rest = "rest" in request.POST
            number, is_due = (
                (rounds.last, rounds.has_rest) if is_rest else (rounds.next, rounds.has_next)
            )
            if not is_due or request.POST["rest" if is_rest else "pair"] != str(number):
                raise OutOfDate
            draft = pairing.draft(rounds, number, (), _has_colours(rounds))
        return partial(_add_round, paired=pairing.pair(draft))
    except Refused as refusal:
        # A second tap is refused too, and must first be known for one.
        return partial(_refuse, refusal=refusal)


def _refuse(request: HttpRequest, rounds: Rounds, refusal: Refused | None = None) -> str:
    raise refusal or OutOfDate


def _has_colours(rounds: Rounds) -> bool:
    return history.has_colours(Ladder(*rounds.event.ladder_key))


def _cleaned(form: django_forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(" ".join(dict.fromkeys(str(errors[0]) for errors in form.errors.values())))
    return form.cleaned_data


def _add_round(request: HttpRequest, rounds: Rounds, paired: PairedRound) -> str:
    fixtures.add_round(author(request), rounds.event, paired)
    return _("Round %(round)s is paired.") % {"round": paired.fixtures[0].round}


def _take_back(request: HttpRequest, rounds: Rounds) -> str:
    if request.POST["take_back"] != str(rounds.last):
        raise OutOfDate
    fixtures.take_back_round(author(request), rounds.event, rounds.last)
    return _("Round %(round)s is taken back.") % {"round": rounds.last}


def _pair_by_hand(request: HttpRequest, rounds: Rounds) -> str:
    has_colours = _has_colours(rounds)
    game = _cleaned(forms.GameByHandForm(request.POST, rounds, has_colours=has_colours))
    fixture = Fixture(**game, has_colours=has_colours)
    fixtures.pair_by_hand(author(request), rounds.event, fixture, pairing.seeded(rounds))
    if fixture.players in rounds.met:
        return _("They are paired, for a second time in this event.")
    return _("They are paired.")


def _settle_fixture(request: HttpRequest, rounds: Rounds) -> str:
    sent, event = request.POST, rounds.event
    fixture = next((due for due in rounds.open_fixtures if due.key == sent["fixture"]), None)
    if not fixture:
        raise Refused(_("That game has been played or called off."))
    if "call_off" in sent:
        fixtures.call_off(author(request), event, fixture)
        return _("The game is called off.")
    if sent.get("outcome") not in _OUTCOMES:
        raise OutOfDate
    score, is_walkover = _OUTCOMES[sent["outcome"]]
    result = Result(clock.now(), fixture.a, fixture.b, score, event.game, walkover=is_walkover)
    result = places.last_in_its_day(result._replace(event=event.name, round=fixture.round))
    answer, key = same_game.answer_in(request), idempotency.key_of(request)
    submission = submitting.submit_result(author(request), result, answer, key)
    entries.note_latest(author(request), submission)
    return descriptions.sentence(Result.of(Match.objects.get(pk=submission.result_id)))


def _enter(request: HttpRequest, rounds: Rounds) -> str:
    player = _cleaned(forms.EntrantForm(request.POST, rounds))["player"]
    events.enter(author(request), rounds.event, player)
    return _("%(name)s is entered.") % {"name": descriptions.names_of([player])}


def _withdraw(request: HttpRequest, rounds: Rounds) -> str:
    player = _cleaned(forms.WithdrawalForm(request.POST, rounds))["player"]
    events.withdraw(author(request), rounds.event, player)
    return _("%(name)s is withdrawn.") % {"name": descriptions.names_of([player])}


def _book_bye(request: HttpRequest, rounds: Rounds) -> str:
    bye = _cleaned(forms.ByeForm(request.POST, rounds))
    fixtures.set_bye(author(request), rounds.event, bye["round"], bye["player"], bye["points"])
    values = {"name": descriptions.names_of([bye["player"]]), "round": bye["round"]}
    return _("%(name)s has a bye in round %(round)s.") % values


def _remove_bye(request: HttpRequest, rounds: Rounds) -> str:
    for bye in rounds.results:
        if not bye.b and str(bye.id) == request.POST["remove_bye"]:
            fixtures.remove_bye(author(request), bye.id or 0)
            return _("The bye is removed.")
    raise OutOfDate


def _set_rules(request: HttpRequest, rounds: Rounds) -> str:
    rules, event = _cleaned(forms.RulesForm(request.POST, rounds, kind="")), rounds.event
    with events.changing(author(request), event):
        event.kind, event.tie_breaks = rules["kind"], rules["tie_breaks"]
        event.rounds = rules["rounds"] if event.kind == EventKind.SWISS else None
    return _("Saved.")


def _finish(request: HttpRequest, rounds: Rounds) -> str:
    with events.changing(author(request), rounds.event):
        rounds.event.is_finished = request.POST["finish"] == "yes"
    return _("It is finished.") if rounds.event.is_finished else _("It is open again.")


def _rename(request: HttpRequest, rounds: Rounds) -> str:
    if not request.user.has_perms(CORRECT):
        raise PermissionDenied
    return descriptions.summary(events.rename(author(request), rounds.event, request.POST["name"]))


# By a name that only that button's form sends.
_ACTIONS: dict[str, Action] = {
    "take_back": _take_back,
    "by_hand": _pair_by_hand,
    "fixture": _settle_fixture,
    "enter": _enter,
    "withdraw": _withdraw,
    "book_bye": _book_bye,
    "remove_bye": _remove_bye,
    "rules": _set_rules,
    "finish": _finish,
    "name": _rename,
}
