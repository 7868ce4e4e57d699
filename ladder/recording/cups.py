"""Changing a cup's draw, and sending a player through. Each call is one edit."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club.cups import Cup
from ladder.recording.events import changing
from ladder.recording.refusals import OutOfDate, Refused
from ladder.trail.models import Action


def redraw(author: User | None, cup: Cup, places: list[int]) -> None:
    if not cup.may_be_redrawn:
        raise Refused(_("The cup has a result, so its draw stays."))
    entrants = list(filter(None, places))
    if len(entrants) < 2:
        raise Refused(_("A cup needs at least two players."))
    with changing(author, cup.event, Action.ARRANGE):
        cup.event.draw, cup.event.entrants, cup.event.sent_through = places, entrants, []


def send_through(author: User | None, cup: Cup, round_: int, player: int) -> None:
    with changing(author, cup.event):
        cup.event.sent_through = [*_others(cup, round_, player), (round_, player)]


def leave_to_results(author: User | None, cup: Cup, round_: int, player: int) -> None:
    with changing(author, cup.event):
        cup.event.sent_through = _others(cup, round_, player)


def _others(cup: Cup, round_: int, player: int) -> list[tuple[int, int]]:
    """Return who was sent through any tie but this player's in this round."""
    for tie in cup.ties:
        if tie.round == round_ and player in (tie.a, tie.b):
            own = {(round_, tie.a), (round_, tie.b)}
            return [sent for sent in cup.event.sent_through if sent not in own]
    raise OutOfDate
