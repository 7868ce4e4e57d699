"""A night's event and the postponed games, as the page shows them."""

from typing import NamedTuple

from ladder.club import plans
from ladder.club.events import Events
from ladder.club.plans import Fixture, PairingSystem, Plan
from ladder.nights import Night
from ladder.tonight import event_rounds
from ladder.tonight.event_rounds import EventRounds
from ratings.results import Entrant, Roster


class Idle(NamedTuple):
    """One of the event's players who has no game in tonight's round."""

    player: Entrant
    # The points of their bye, if they have one.
    bye: float | None
    is_here: bool


class ShownEvent(NamedTuple):
    plan: Plan
    # Blank until it has a pairing.
    slug: str
    next_round: int
    idle: list[Idle]
    # Those with a game in tonight's round, which may be postponed.
    paired: set[int]
    is_complete: bool

    def may_wait(self, player: int) -> bool:
        return player not in self.paired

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


def shown_event(
    night: Night, roster: Roster, all_plans: list[Plan]
) -> tuple[ShownEvent | None, list[Postponed]]:
    postponed = [
        Postponed(plan, fixture, roster[fixture.a], roster[fixture.b])
        for plan, fixture in event_rounds.postponed(night, all_plans)
    ]
    plan = next((plan for plan in all_plans if plan.id == night.plan_id), None)
    if not plan:
        return None, postponed
    rounds = EventRounds(night, plan)
    listed = plans.with_unbegun(Events().all, all_plans)
    slug = next((event.slug for event in listed if event.key == plan.event.key), "")
    free = rounds.without_a_game(night.event_round) if night.event_round else set()
    byes = rounds.byes(night.event_round)
    idle = [
        Idle(roster[player], byes.get(player), player in night.present)
        for player in free
        if not roster[player].retired
    ]
    idle.sort(key=lambda entrant: (not entrant.is_here, entrant.player.alphabetical))
    paired = rounds.entrants - free if night.event_round else set()
    return ShownEvent(plan, slug, rounds.next_round, idle, paired, rounds.is_complete), postponed
