"""What the buttons on the admin page of a Swiss or an all play all do."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder.admin import descriptions
from ladder.admin.common import author
from ladder.club.events import EventKind, Fixture
from ladder.club.rounds import Rounds
from ladder.events import pairing, round_forms
from ladder.events.actions import Action, Done, cleaned, fixture_sent, record
from ladder.loading import history
from ladder.loading.ladders import Ladder
from ladder.recording import events, fixtures
from ladder.recording.fixtures import PairedRound
from ladder.recording.refusals import OutOfDate


def paired_ahead(request: HttpRequest, rounds: Rounds) -> Callable[[], Action]:
    """Read what a round's pairing needs. The returned call pairs it, outside any transaction."""
    is_rest = "rest" in request.POST
    number, is_due = (rounds.last, rounds.has_rest) if is_rest else (rounds.next, rounds.has_next)
    if not is_due or request.POST["rest" if is_rest else "pair"] != str(number):
        raise OutOfDate
    draft = pairing.draft(rounds, number, (), _has_colours(rounds))
    return lambda: partial(_add_round, paired=pairing.pair(draft))


def _has_colours(rounds: Rounds) -> bool:
    return history.has_colours(Ladder(*rounds.event.ladder_key))


def _add_round(request: HttpRequest, rounds: Rounds, paired: PairedRound) -> Done:
    fixtures.add_round(author(request), rounds.event, paired)
    return Done(_("Round %(round)s is paired.") % {"round": paired.fixtures[0].round})


def _take_back(request: HttpRequest, rounds: Rounds) -> Done:
    if request.POST["take_back"] != str(rounds.last):
        raise OutOfDate
    fixtures.take_back_round(author(request), rounds.event, rounds.last)
    return Done(_("Round %(round)s is taken back.") % {"round": rounds.last})


def _pair_by_hand(request: HttpRequest, rounds: Rounds) -> Done:
    has_colours = _has_colours(rounds)
    game = cleaned(round_forms.GameByHandForm(request.POST, rounds, has_colours=has_colours))
    fixture = Fixture(**game, has_colours=has_colours)
    fixtures.pair_by_hand(author(request), rounds.event, fixture, pairing.seeded(rounds))
    if fixture.players in rounds.met:
        return Done(_("They are paired, for a second time in this event."))
    return Done(_("They are paired."))


def _settle_fixture(request: HttpRequest, rounds: Rounds) -> Done:
    fixture = fixture_sent(request, rounds.open_fixtures)
    if "call_off" not in request.POST:
        return record(request, rounds.event, fixture)
    fixtures.call_off(author(request), rounds.event, fixture)
    return Done(_("The game is called off."))


def _enter(request: HttpRequest, rounds: Rounds) -> Done:
    player = cleaned(round_forms.EntrantForm(request.POST, rounds))["player"]
    events.enter(author(request), rounds.event, player)
    return Done(_("%(name)s is entered.") % {"name": descriptions.names_of([player])})


def _withdraw(request: HttpRequest, rounds: Rounds) -> Done:
    player = cleaned(round_forms.WithdrawalForm(request.POST, rounds))["player"]
    events.withdraw(author(request), rounds.event, player)
    return Done(_("%(name)s is withdrawn.") % {"name": descriptions.names_of([player])})


def _book_bye(request: HttpRequest, rounds: Rounds) -> Done:
    bye = cleaned(round_forms.ByeForm(request.POST, rounds))
    fixtures.set_bye(author(request), rounds.event, bye["round"], bye["player"], bye["points"])
    values = {"name": descriptions.names_of([bye["player"]]), "round": bye["round"]}
    return Done(_("%(name)s has a bye in round %(round)s.") % values)


def _remove_bye(request: HttpRequest, rounds: Rounds) -> Done:
    for bye in rounds.results:
        if not bye.b and str(bye.id) == request.POST["remove_bye"]:
            fixtures.remove_bye(author(request), bye.id or 0)
            return Done(_("The bye is removed."))
    raise OutOfDate


def _set_rules(request: HttpRequest, rounds: Rounds) -> Done:
    rules, event = cleaned(round_forms.RulesForm(request.POST, rounds, kind="")), rounds.event
    with events.changing(author(request), event):
        event.kind, event.tie_breaks = rules["kind"], rules["tie_breaks"]
        event.rounds = rules["rounds"] if event.kind == EventKind.SWISS else None
    return Done(_("Saved."))


ACTIONS: dict[str, Action] = {
    "take_back": _take_back,
    "by_hand": _pair_by_hand,
    "fixture": _settle_fixture,
    "enter": _enter,
    "withdraw": _withdraw,
    "book_bye": _book_bye,
    "remove_bye": _remove_bye,
    "rules": _set_rules,
}
