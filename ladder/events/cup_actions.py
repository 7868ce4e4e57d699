"""What the buttons on a cup's admin page do."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder.admin import descriptions
from ladder.admin.common import author
from ladder.club.cups import Cup
from ladder.events.actions import Action, Done, cleaned, fixture_sent, record
from ladder.events.cup_forms import CupRulesForm, DrawForm
from ladder.recording import cups, events
from ladder.recording.refusals import OutOfDate
from ratings import knockout


def _record(request: HttpRequest, cup: Cup) -> Done:
    due = (either for game in cup.open_fixtures for either in (game, game.turned()))
    return record(request, cup.event, fixture_sent(request, due))


def _seat_in(request: HttpRequest, cup: Cup, button: str) -> tuple[int, int]:
    """Return the round and the player that a button names."""
    for tie in cup.ties:
        for player in filter(None, (tie.a, tie.b)):
            if request.POST[button] == f"{tie.round} {player}":
                return tie.round, player
    raise OutOfDate


def _send_through(request: HttpRequest, cup: Cup) -> Done:
    round_, player = _seat_in(request, cup, "through")
    cups.send_through(author(request), cup, round_, player)
    return Done(_("%(name)s goes through.") % {"name": descriptions.names_of([player])})


def _leave_to_results(request: HttpRequest, cup: Cup) -> Done:
    cups.leave_to_results(author(request), cup, *_seat_in(request, cup, "by_results"))
    return Done(_("That tie goes by its results again."))


def _swap(request: HttpRequest, cup: Cup) -> Done:
    one, other = cleaned(DrawForm(request.POST, cup, "one", "other")).values()
    exchanged = {one: other, other: one}
    return _redraw(request, cup, [exchanged.get(seat, seat) for seat in cup.event.draw])


def _enter(request: HttpRequest, cup: Cup) -> Done:
    player = cleaned(DrawForm(request.POST, cup, "joiner"))["joiner"]
    return _redraw(request, cup, knockout.with_player(cup.event.draw, player))


def _withdraw(request: HttpRequest, cup: Cup) -> Done:
    player = cleaned(DrawForm(request.POST, cup, "leaver"))["leaver"]
    return _redraw(request, cup, knockout.without_player(cup.event.draw, player))


def _redraw(request: HttpRequest, cup: Cup, places: list[int]) -> Done:
    cups.redraw(author(request), cup, places)
    return Done(_("The draw is changed."), anchor="draw")


def _set_rules(request: HttpRequest, cup: Cup) -> Done:
    rules = cleaned(CupRulesForm(request.POST, cup))
    with events.changing(author(request), cup.event):
        cup.event.games_in_a_tie, cup.event.last_days = rules["games_in_a_tie"], rules["last_days"]
    return Done(_("Saved."))


# A tie's form sends `fixture` with any of its buttons, so that comes after the others.
ACTIONS: dict[str, Action] = {
    "through": _send_through,
    "by_results": _leave_to_results,
    "fixture": _record,
    "swap": _swap,
    "enter": _enter,
    "withdraw": _withdraw,
    "rules": _set_rules,
}
