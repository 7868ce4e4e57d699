"""What an organiser's taps do to the event that a night pairs."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.club import plans
from ladder.nights import Night
from ladder.recording import events
from ladder.recording.refusals import Refused
from ladder.tonight import event_rounds, seating
from ladder.tonight.asking import answer_to, names_of
from ladder.tonight.event_rounds import EventRounds

_BYES = {"1": 1.0, "0.5": 0.5, "0": 0.0, "none": None}


def offer_next_round(request: HttpRequest, night: Night) -> None:
    """Before a night's first ordinary round, ask whether an event under way is meant."""
    for plan in plans.load_all():
        if plan.game != night.game or night.doubles or plan.is_over or not plan.fixtures:
            continue
        event = EventRounds(night, plan)
        if event.is_complete or len(event.entrants.intersection(night.present)) < 2:
            continue
        values = {"event": plan.name, "round": event.next_round}
        answers = {
            f"yes {plan.id}": _("Yes: pair round %(round)s") % values,
            f"no {plan.id}": _("No: pair ordinary games"),
            f"over {plan.id}": _("No, and it is over: don’t ask again"),
        }
        answer = answer_to(request, _("Is this a round of %(event)s?") % values, answers)
        if answer.startswith("yes"):
            night.plan_id = plan.id
            return
        if answer.startswith("over"):
            plan.is_over = True
            events.arrange(cast(User, request.user), plan)


def pair(request: HttpRequest, event: EventRounds) -> None:
    _enter_newcomers(request, event)
    boards = [
        board for board in event.night.open_boards if event.entrants.intersection(board.players)
    ]
    if boards:
        question = ngettext(
            "%(count)s board has no result yet.",
            "%(count)s boards have no result yet.",
            len(boards),
        )
        can_wait = all(board.plan_id for board in boards)
        answers = {
            "free": _("Postpone, and pair everyone")
            if can_wait
            else _("Unpair, and pair everyone"),
            "without": _("Pair the next round without those players"),
        }
        if answer_to(request, question % {"count": len(boards)}, answers) == "free":
            seating.unpair(event.night, boards)
    event.pair_next(cast(User, request.user))


def seat_the_waiting(request: HttpRequest, event: EventRounds) -> None:
    if event.night.event_round:
        _enter_newcomers(request, event)
    event.seat_the_waiting(cast(User, request.user))


def _enter_newcomers(request: HttpRequest, event: EventRounds) -> None:
    """Everyone who is here starts a new event. Later, a newcomer may only have come to the club."""
    plan, newcomers, answer = event.plan, event.newcomers, "enter"
    if newcomers and event.results:
        question = _("Not in %(event)s so far: %(names)s")
        answers = {"enter": _("Enter them"), "outside": _("Pair them outside the event")}
        values = {"event": plan.name, "names": names_of(newcomers)}
        answer = answer_to(request, question % values, answers)
    (plan.entrants if answer == "enter" else plan.outsiders).extend(newcomers)
    events.arrange(cast(User, request.user), plan)


def fill_round(request: HttpRequest, night: Night) -> None:
    count = len(night.boards)
    if event := EventRounds.of(night):
        seat_the_waiting(request, event)
    if len(night.boards) == count:
        raise Refused(_("No two of the event’s players are here, free and yet to meet."))


def give_bye(request: HttpRequest, night: Night) -> None:
    event, points = EventRounds.of(night), request.POST.get("points", "")
    free = event.without_a_game(night.event_round) if event and night.event_round else ()
    player = next((player for player in free if str(player) == request.POST.get("player")), None)
    if not (event and player and points in _BYES):
        raise Refused(_("The round had changed, so nothing was done. This is how it stands now."))
    event.set_bye(cast(User, request.user), player, _BYES[points])


def play_postponed(request: HttpRequest, night: Night) -> None:
    for plan, fixture in event_rounds.postponed(night, plans.load_all()):
        if f"{plan.id} {fixture.a} {fixture.b}" == request.POST.get("fixture"):
            event_rounds.play_now(night, plan, fixture)
            return
    raise Refused(_("That game has been played or called off."))
