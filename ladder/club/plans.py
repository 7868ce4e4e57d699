"""What has been decided of an event: its names, its system, its field and its pairings."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.club import decisions
from ladder.club.events import Event
from ladder.models import everyone
from ladder.models.records import Result
from ladder.storage.transactions import once_per_snapshot
from ladder.text.names import free_slug
from ladder.trail.models import Edit, Kind
from ratings.events import EventResult


class PairingSystem(TextChoices):
    SWISS = "swiss", _("Swiss")
    ALL_PLAY_ALL = "all", _("All play all")


class Fixture(NamedTuple):
    """A game that has been paired. Player `a` has White, if it `has_colours`."""

    round: int
    a: int
    b: int
    has_colours: bool = False

    @property
    def players(self) -> frozenset[int]:
        return frozenset((self.a, self.b))

    @property
    def undecided(self) -> EventResult:
        white = "a" if self.has_colours else ""
        return EventResult(self.round, (self.a,), (self.b,), None, white=white)


@dataclass
class Plan:
    name: str
    game: str
    doubles: bool = False
    # The latest comes first. Old links and sheets follow these.
    former_names: list[str] = field(default_factory=list)
    # Blank until a round is paired.
    system: str = ""
    # Those who have been entered, whether or not they have played.
    entrants: list[int] = field(default_factory=list)
    # Those who come to the club and don't play in it, or have withdrawn.
    outsiders: list[int] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    # The organiser has said so, and is no longer asked whether a night is its next round.
    is_over: bool = False
    # 0 until it is saved.
    id: int = 0

    @property
    def event(self) -> Event:
        return Event(self.name, self.game, self.doubles)

    @property
    def system_name(self) -> str:
        return str(PairingSystem(self.system).label)

    def unplayed(self, results: Sequence[EventResult]) -> list[Fixture]:
        """Return the fixtures of two who have not met, and who both still have that round free."""
        met = {frozenset(result.a + result.b) for result in results}
        taken = {(result.round, player) for result in results for player in result.a + result.b}
        return [
            fixture
            for fixture in self.fixtures
            if fixture.players not in met
            and not any((fixture.round, player) in taken for player in fixture.players)
        ]

    def unplayed_between(self, players: Iterable[int]) -> Fixture | None:
        pair = frozenset(players)
        own = [fixture for fixture in self.fixtures if fixture.players == pair]
        return own[0] if own and own[0] in self.unplayed(self.event.results()) else None

    def with_unplayed(self, results: Sequence[EventResult]) -> list[EventResult]:
        return [*results, *(fixture.undecided for fixture in self.unplayed(results))]

    def drop(self, players: Iterable[int]) -> None:
        pair = frozenset(players)
        self.fixtures = [fixture for fixture in self.fixtures if fixture.players != pair]

    def save(self, edit: Edit) -> None:
        self.id = self.id or decisions.next_number(Kind.EVENT)
        document = asdict(self)
        decisions.decide(edit, Kind.EVENT, document.pop("id"), document)


@once_per_snapshot
def load_all() -> list[Plan]:
    """Return the plans, the latest changed first, with merged and deleted players followed."""
    documents = decisions.all_of(Kind.EVENT)
    if not documents:
        return []
    present = everyone.successors()
    plans = [Plan(id=number, **plan) for number, plan in reversed(documents.items())]
    for plan in plans:
        plan.entrants = [present[player] for player in plan.entrants if player in present]
        plan.outsiders = [present[player] for player in plan.outsiders if player in present]
        plan.fixtures = [
            Fixture(round_, present[a], present[b], has_colours)
            for round_, a, b, has_colours in plan.fixtures
            if a in present and b in present and present[a] != present[b]
        ]
    return plans


def of(event: Event) -> Plan | None:
    return next((plan for plan in load_all() if plan.event.key == event.key), None)


def by_id(plan_id: int) -> Plan | None:
    return next((plan for plan in load_all() if plan.id == plan_id), None) if plan_id else None


def unplayed_by(player: int) -> list[tuple[Plan, Fixture]]:
    return [
        (plan, fixture)
        for plan in load_all()
        if any(player in fixture.players for fixture in plan.fixtures)
        for fixture in plan.unplayed(plan.event.results())
        if player in fixture.players
    ]


def with_unbegun(events: list[Event], all_plans: Iterable[Plan]) -> list[Event]:
    """Return these events, and those that are paired and have no result yet."""
    listed = {event.slug: event for event in events}
    for plan in all_plans:
        if plan.fixtures and plan.event.key not in [event.key for event in events]:
            slug, today = free_slug(plan.name, listed, "event"), clock.today()
            listed[slug] = plan.event._replace(slug=slug, first_day=today, last_day=today)
    return list(listed.values())


def follow_game(edit: Edit, old: str, new: str) -> None:
    for plan in load_all():
        if plan.game == old:
            plan.game = new
            plan.save(edit)


def call_off(edit: Edit, leaving: Iterable[Result]) -> None:
    """Drop the pairings of games that leave their event, or they would seem unplayed."""
    results = list(leaving)
    for plan in load_all() if results else ():
        if own := [game for game in results if (game.event, game.game) == (plan.name, plan.game)]:
            for result in own:
                plan.drop(result.players)
            plan.save(edit)
