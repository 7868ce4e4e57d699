"""The club's events. An event is the results of one ladder that carry its name."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Max, Min, Q

from ladder import clock
from ladder.club import decisions
from ladder.models import SEATS, Match, MatchQuerySet
from ladder.models.field_groups import REPLAY_ORDER
from ladder.models.sizes import club_has
from ladder.storage.transactions import once_per_snapshot
from ladder.text.names import free_slug, loose_key, tidy
from ladder.trail.models import Kind
from ratings.events import EventResult

# Forms stop offering an event that has had no result for so long.
UNDER_WAY_FOR = timedelta(days=120)

_IS_DOUBLES = ExpressionWrapper(Q(partner_a__isnull=False), BooleanField())


class Event(NamedTuple):
    name: str
    game: str
    doubles: bool = False
    # One that has no result yet has only those three.
    slug: str = ""
    first_day: date = date.max
    last_day: date = date.max

    @property
    def key(self) -> tuple[str, str, bool]:
        return self.name, self.game, self.doubles

    def is_on(self, game: str, doubles: bool) -> bool:
        return (self.game, self.doubles) == (game, doubles)

    def matches(self) -> MatchQuerySet:
        own = Match.with_byes.in_events().filter(event=self.name, game=self.game)
        return own.filter(partner_a__isnull=not self.doubles).in_replay_order()

    def results(self, last: date | None = None) -> list[EventResult]:
        return _results_of_one(Event(*self.key), last)


class Events:
    """It lives for one request."""

    @cached_property
    def all(self) -> list[Event]:
        """The latest played first."""
        return _every_event()

    def under_way(self) -> list[Event]:
        since = clock.today() - UNDER_WAY_FOR
        return [event for event in self.all if event.last_day >= since]

    def called(self, name: str, game: str, doubles: bool | None = None) -> Event | None:
        """Return the event that has this name now, however it is spaced or capitalised."""
        fitting = [
            event
            for event in self.all
            if event.game == game and doubles in (None, event.doubles)
            if event.name == name or loose_key(event.name) == loose_key(name)
        ]
        return min(fitting, key=lambda event: event.name != name, default=None)

    def spelling(self, name: str, game: str) -> str:
        """Return a typed name as its event has it, or else tidied for a new one."""
        event = self.called(name, game) if name else None
        return event.name if event else tidy(name)

    def meant_by(self, name: str, game: str) -> str:
        """As `spelling`, but follow a rename. Once that event is over, its old name is free."""
        if name and not self.called(name, game):
            successors = (new for old, new in self._renames if old == name and new.game == game)
            name = next((event.name for event in successors if event in self.under_way()), name)
        return self.spelling(name, game)

    def at(self, slug: str) -> Event | None:
        """Return the event that has this address, or once had it."""
        if event := next((event for event in self.all if event.slug == slug), None):
            return event
        return next(
            (new for old, new in self._renames if free_slug(old, (), "event") == slug), None
        )

    @cached_property
    def _renames(self) -> list[tuple[str, Event]]:
        """Each former name with its event, the latest changed first."""
        return [
            (old, event)
            for plan in reversed(decisions.all_of(Kind.EVENT).values())
            if (event := self.called(plan["name"], plan["game"], plan["doubles"]))
            for old in plan["former_names"]
        ]


@once_per_snapshot
def _every_event() -> list[Event]:
    """Of two events with one name, the older keeps the plain address."""
    if not club_has_events():
        return []
    grouped = Match.with_byes.in_events().annotate(doubles=_IS_DOUBLES)
    spans = grouped.values_list("event", "game", "doubles").annotate(
        Min("played_on"), Max("played_on"), first_id=Min("id")
    )
    events: dict[str, Event] = {}
    for name, game, doubles, first_day, last_day, _first_id in spans.order_by("first_id"):
        slug = free_slug(name, events, "event")
        events[slug] = Event(name, game, doubles, slug, first_day, last_day)
    return sorted(events.values(), key=lambda event: event.last_day)[::-1]


def club_has_events() -> bool:
    return club_has("event")


@once_per_snapshot
def _results_of_one(event: Event, last: date | None) -> list[EventResult]:
    return results_of([event], last)[event]


def results_of(
    events: Collection[Event], last: date | None = None
) -> dict[Event, list[EventResult]]:
    """Return each event's results up to the end of a day, oldest first."""
    found: dict[Any, list[EventResult]] = {event.key: [] for event in events}
    matches = Match.with_byes.in_events().filter(event__in={event.name for event in events})
    if last:
        matches = matches.filter(played_on__lte=last)
    fields = (
        "id",
        "played_on",
        "event",
        "game",
        "round",
        "result",
        "disputed",
        "walkover",
        "white",
    )
    # Sorting here keeps the database on the index of events.
    rows = sorted(matches.values(*fields, *SEATS, "place"), key=itemgetter(*REPLAY_ORDER))
    for row in rows:
        a, b = (
            tuple(sorted(filter(None, (row[f"player_{side}"], row[f"partner_{side}"]))))
            for side in "ab"
        )
        if (key := (row["event"], row["game"], len(a) == 2)) in found:
            score = None if row["disputed"] else row["result"]
            details = row["walkover"], row["white"], row["id"], row["played_on"]
            found[key].append(EventResult(row["round"] or 0, a, b, score, *details))
    return {event: found[event.key] for event in events}
