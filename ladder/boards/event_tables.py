"""Events' tables, for the pages that show them beside the boards."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.boards.scope import Scope
from ladder.club.event_list import Events, is_under_way
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.loading.ladders import Ladder
from ladder.models import Match, involving
from ladder.models.sizes import club_has
from ladder.web.parameters import NotFound
from ratings.events import Row
from ratings.results import Entrant

MOST_PLACINGS = 12
MOST_WINNERS = 20


class Placing(NamedTuple):
    event: Event
    row: Row
    field_size: int


def event_at(slug: str) -> Event:
    if event := Events().at(slug):
        return event
    raise NotFound(_("This club has no event called “%(name)s”.") % {"name": slug[:100]})


def on_ladder_of(scope: Scope, event: Event) -> Scope:
    """A game whose only result is a bye has no ladder yet."""
    own = (ladder for ladder in scope.ladders if ladder.key == event.ladder_key)
    return scope.on_ladder(next(own, Ladder(*event.ladder_key)))


def placings_of(scope: Scope, player: Entrant) -> list[Placing]:
    """Return where the player stands in their latest events on this ladder."""
    if not club_has("event"):
        return []
    own = Match.with_byes.in_events().filter(involving(player.id), game=scope.ladder.game)
    if not (names := set(own.values_list("event", flat=True))):
        return []
    played = [event for event in _on_this_ladder(scope) if event.name in names]
    placings = []
    for rounds in Rounds.of_each(played[:MOST_PLACINGS], scope.as_of):
        rows = rounds.table(scope.data.roster).rows
        placings += [Placing(rounds.event, row, len(rows)) for row in rows if player.id in row.side]
    return placings


def winners(scope: Scope) -> list[tuple[Event, list[Row]]]:
    """Return this ladder's latest events that are over, each with its leaders."""
    ended = [event for event in _on_this_ladder(scope) if event.last_day <= scope.day]
    tables = [
        (rounds.event, rounds.table(scope.data.roster))
        for rounds in Rounds.of_each(ended[:MOST_WINNERS])
        if rounds.event.is_finished
        or not is_under_way(rounds.event)
        or (rounds.event.is_running and rounds.is_complete)
    ]
    return [(event, table.leaders) for event, table in tables if table.rows]


def _on_this_ladder(scope: Scope) -> list[Event]:
    return [event for event in Events().all if event.ladder_key == scope.ladder.key]
