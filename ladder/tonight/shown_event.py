"""A night's event and the postponed games, as the page shows them."""

from typing import NamedTuple

from ladder.events import plans
from ladder.events.listing import Events
from ladder.events.plans import Fixture, PairingSystem, Plan
from ladder.tonight import event_rounds
from ladder.tonight.event_rounds import EventRounds
from ladder.tonight.night import Night
from ratings.results import Entrant, Roster


class Idle(NamedTuple):
    """One of the event's players who has no game in tonight's round."""

    player: Entrant
    # The points of their bye, if they have one.
    bye: float | None
    is_here: bool


class ShownEvent(NamedTuple):
    plan: Plan
    # Blank until it has a result.
    slug: str
    next_round: int
    idle: list[Idle]

    @property
    def is_swiss(self) -> bool:
        return self.plan.system == PairingSystem.SWISS

    @property
    def can_fill(self) -> bool:
        return sum(idle.is_here for idle in self.idle) > 1


class Postponed(NamedTuple):
    plan: Plan
    fixture: Fixture
    a: Entrant
    b: Entrant


def shown_event(night: Night, roster: Roster) -> tuple[ShownEvent | None, list[Postponed]]:
    all_plans = plans.load_all()
    postponed = [
        Postponed(plan, fixture, roster[fixture.a], roster[fixture.b])
        for plan, fixture in event_rounds.postponed(night, all_plans)
    ]
    plan = next((plan for plan in all_plans if plan.id == night.plan_id), None)
    if not plan:
        return None, postponed
    rounds, stored = EventRounds(night, plan), Events().called(plan.name, plan.game, doubles=False)
    byes = rounds.byes(night.event_round)
    idle = [
        Idle(roster[player], byes.get(player), player in night.present)
        for player in (rounds.without_a_game(night.event_round) if night.event_round else ())
        if not roster[player].retired
    ]
    idle.sort(key=lambda one: (not one.is_here, one.player.alphabetical))
    return ShownEvent(plan, stored.slug if stored else "", rounds.next_round, idle), postponed
