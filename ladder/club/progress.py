"""Where an event of any kind stands.

Each kind's class has `event`, `stored`, `arranged`, `open_fixtures`, `is_complete` and `table()`.
Each table has `kind`, `leaders` and `rows`, and each row has `players`, `side` and `rank`.
"""

from collections.abc import Collection
from datetime import date

from ladder.club import events
from ladder.club.cups import Cup
from ladder.club.cycles import Cycle
from ladder.club.event_results import results_of
from ladder.club.events import Event, EventKind, Fixture
from ladder.club.rounds import Rounds
from ratings import boxes, knockout
from ratings import events as rounds

Progress = Rounds | Cycle | Cup
AnyTable = rounds.Table | boxes.BoxTables | knockout.Bracket
AnyRow = rounds.Row | boxes.Row | knockout.Row

# Any other kind, and none, is played in rounds.
_BY_KIND: dict[str, type[Progress]] = {EventKind.BOXES: Cycle, EventKind.KNOCKOUT: Cup}


def of(event: Event, as_of: date | None = None) -> Progress:
    return of_each([event], as_of)[0]


def of_each(listed: Collection[Event], as_of: date | None = None) -> list[Progress]:
    results = results_of(frozenset(event.key for event in listed), as_of) if listed else {}
    return [
        _BY_KIND.get(event.kind, Rounds)(event, results[event.key], is_today=not as_of)
        for event in listed
    ]


def running() -> list[Progress]:
    """Return the events that are running and have arranged a game."""
    return of_each([event for event in events.running() if event.has_fixtures])


def open_fixtures() -> list[tuple[Event, Fixture]]:
    """Return every game that is still to play, each event's earliest first."""
    return [(one.event, fixture) for one in running() for fixture in one.open_fixtures]
