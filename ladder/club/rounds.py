"""Where a Swiss or an all play all stands, from its fixtures and results. None of it is stored."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import chain, combinations
from operator import itemgetter

from ladder.club.event_results import results_of
from ladder.club.events import Event, EventKind, Fixture
from ladder.models import everyone
from ratings.events import EventResult, Table, table, with_rounds
from ratings.results import Roster


class Rounds:
    """Make another after any change."""

    def __init__(self, event: Event, stored: Sequence[EventResult], *, is_today: bool) -> None:
        self.event, self.stored = event, stored
        # Nobody knows what was pending on an earlier day.
        is_open = is_today and not event.is_finished
        self.open_fixtures = _unplayed(event.fixtures, stored) if is_open else []

    @classmethod
    def of(cls, event: Event, as_of: date | None = None) -> "Rounds":
        results = results_of(frozenset([event.key]), as_of)
        return cls(event, results[event.key], is_today=not as_of)

    @property
    def arranged(self) -> list[Fixture]:
        return self.event.fixtures

    @cached_property
    def results(self) -> list[EventResult]:
        """Each has its round. A game that is still to play has no score."""
        return with_rounds([*self.stored, *map(_undecided, self.open_fixtures)])

    def table(self, roster: Roster) -> Table:
        return table(self.results, roster, self.event.kind, self.event.tie_breaks)

    @cached_property
    def entrants(self) -> list[int]:
        seated = chain(*(result.a + result.b for result in self.results))
        return list(dict.fromkeys([*self.event.entrants, *seated]))

    @cached_property
    def playing(self) -> list[int]:
        """The entrants who have neither withdrawn nor retired."""
        gone = {*self.event.withdrawn, *everyone.retired()}
        return [player for player in self.entrants if player not in gone]

    @cached_property
    def met(self) -> set[frozenset[int]]:
        """The pairs who have played, or have a game to play."""
        return {frozenset(result.a + result.b) for result in self.results if result.b}

    @cached_property
    def last(self) -> int:
        """The latest round to have been paired, or 0. A bye or a stray game begins no round."""
        games = Counter(result.round for result in self.results if result.b)
        paired = [fixture.round for fixture in self.event.fixtures]
        number = max(paired, default=min(games, default=1) - 1)
        # Results that came with no fixtures, such as a sheet's, may go further.
        fewest = len(self.playing) // 4 + 1 if paired else 1
        while games[number + 1] >= fewest:
            number += 1
        return number

    @property
    def next(self) -> int:
        return self.last + 1

    @property
    def has_next(self) -> bool:
        event = self.event
        if event.is_finished or event.doubles or len(self.playing) < 2:
            return False
        if event.kind == EventKind.SWISS and event.rounds:
            return self.last < event.rounds
        return not self.met.issuperset(map(frozenset, combinations(self.playing, 2)))

    @property
    def is_complete(self) -> bool:
        """Whether nothing is left to pair, to play or to settle."""
        is_decided = all(result.score is not None for result in self.results)
        return bool(self.last) and is_decided and not self.has_next

    @property
    def can_take_back(self) -> bool:
        """Whether the last round was paired here, and has no game with a result."""
        is_played = any(result.b and result.round == self.last for result in self.stored)
        return not is_played and any(fixture.round == self.last for fixture in self.open_fixtures)

    def byes(self, round_: int) -> dict[int, float]:
        own = (result for result in self.results if result.round == round_ and not result.b)
        return {result.a[0]: result.score or 0 for result in own}

    def without_a_game(self, round_: int) -> list[int]:
        """Return those who play in the event, and in this round have at most a bye."""
        games = (result for result in self.results if result.round == round_ and result.b)
        paired = set(chain(*(result.a + result.b for result in games)))
        return [player for player in self.playing if player not in paired]

    def to_pair(self, round_: int) -> list[int]:
        """Return who is due in this round. A bye that was booked is a wish to sit it out."""
        booked = self.byes(round_)
        return [player for player in self.without_a_game(round_) if player not in booked]

    @property
    def has_rest(self) -> bool:
        """Whether the last round is not yet being played, and could pair more."""
        return self.can_take_back and len(self.to_pair(self.last)) > 1


def _unplayed(fixtures: Sequence[Fixture], results: Sequence[EventResult]) -> list[Fixture]:
    """A fixture is open until either player has a result in its round, or the two have a stray."""
    taken = {(result.round, player) for result in results for player in result.a + result.b}
    arranged = {(fixture.round, fixture.players) for fixture in fixtures}
    meetings = {(result.round, frozenset(result.a + result.b)) for result in results}
    # A result with no round, or with a later one by a slip, is their game all the same.
    strays = {players: round_ for round_, players in meetings - arranged}
    return [
        fixture
        for fixture in sorted(fixtures, key=itemgetter(0))
        if not any((fixture.round, player) in taken for player in fixture.players)
        and (fixture.players not in strays or 0 < strays[fixture.players] < fixture.round)
    ]


def _undecided(fixture: Fixture) -> EventResult:
    white = "a" if fixture.has_colours else ""
    return EventResult(fixture.round, (fixture.a,), (fixture.b,), None, white=white)
