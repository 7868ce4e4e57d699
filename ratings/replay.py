"""The one replay: a system run over a history, and every question about ratings put to it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from ratings.decay import decayed
from ratings.results import Entrant, Outcome, Results, Roster, Terms, outcome
from ratings.systems.base import Rating, System

# A win counts as an upset when the winners' expected score was below this.
UPSET_BELOW = 1 / 3


class Standing(NamedTuple):
    """One player's rating on one day."""

    earned: Rating
    current: float | None
    games: int
    idle_days: int

    @property
    def decay(self) -> float:
        return (self.earned.value or 0) - (self.current or 0)


class Move(NamedTuple):
    """What one result did to one player."""

    player: Entrant
    before: Rating
    after: Rating

    @property
    def change(self) -> float | None:
        if self.before.value is None or self.after.value is None:
            return None
        return self.after.value - self.before.value


@dataclass(frozen=True)
class Step:
    """One result as the replay saw it, from one side. `score` and `expected` are that side's."""

    id: int
    day: date
    score: float
    expected: float | None
    own: list[Move]
    other: list[Move]
    unrated: str
    k: float | None

    @property
    def upset(self) -> bool:
        if self.score == 0.5 or self.expected is None or self.unrated:
            return False
        return (self.expected if self.score > 0.5 else 1 - self.expected) < UPSET_BELOW

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome(self.score)]

    @property
    def other_expected(self) -> float | None:
        return None if self.expected is None else 1 - self.expected


class Stakes(NamedTuple):
    """One player's odds in the next game, and their change after each outcome."""

    expected: float
    win: float
    draw: float
    loss: float


class Replay:
    def __init__(self, results: Results, system: System[Any], roster: Roster) -> None:
        self.results = results
        self.system = system
        self.roster = roster
        # A track is a player's first state, then their state after each of their results.
        self.tracks = {player: [system.start(roster[player])] for player in results.players}
        system.play(results, self.tracks)

    def track(self, player: int) -> list[Any]:
        return self.tracks.get(player) or [self.system.start(self.roster[player])]

    def standing(self, player: int, day: date, count: int) -> Standing:
        """The player's rating on `day`, after the first `count` results."""
        positions = self.results.played_by(player)
        games = bisect_left(positions, count)
        earned = self.system.rating(self.track(player)[games])
        idle_days = (day - self.results.day(positions[games - 1])).days if games else 0
        current = None if earned.value is None else self.after_idling(earned.value, idle_days)
        return Standing(earned, current, games, idle_days)

    def after_idling(self, earned: float, days: int) -> float:
        return decayed(earned, days, self.system.rules) if self.system.decays else earned

    def peak(self, player: int) -> float | None:
        return self.system.rating(max(self.track(player))).value

    def state_before(self, player: int, position: int) -> Any:
        return self.tracks[player][bisect_left(self.results.positions[player], position)]

    def expected(self, position: int) -> float | None:
        """Side A's expected score in a result, as it stood beforehand."""
        a, b = (
            [self.state_before(one, position) for one in side]
            for side in self.results.sides(position)
        )
        return self.system.expected(a, b)

    def step(self, position: int, viewer: int | None = None) -> Step:
        """A result from the viewer's side, who comes first in it; by default the winners'."""
        own, other = self.results.sides(position)
        score = self.results.scores[position]
        if viewer in other or (viewer not in own and score < 0.5):
            own, other, score = other, own, 1 - score
        if viewer == own[-1]:
            own = own[::-1]
        own_states = [self.state_before(player, position) for player in own]
        other_states = [self.state_before(player, position) for player in other]
        terms = self.results.terms.get(self.results.ids[position], Terms())
        return Step(
            self.results.ids[position],
            self.results.day(position),
            score,
            self.system.expected(own_states, other_states),
            [self.move(player, position) for player in own],
            [self.move(player, position) for player in other],
            self.system.unrated(terms, own_states[0], other_states[0]),
            self.system.k(own_states[0], other_states[0], score),
        )

    def move(self, player: int, position: int) -> Move:
        games = bisect_left(self.results.positions[player], position)
        track, rating = self.tracks[player], self.system.rating
        return Move(self.roster[player], rating(track[games]), rating(track[games + 1]))

    def stakes(self, player: int, opponent: int) -> Stakes | None:
        """Play the next game three ways, so that the stakes are what the replay will give.

        In doubles both get the same stand-in partner.
        """
        own, other = self.track(player)[-1], self.track(opponent)[-1]
        partner = [self.system.start(self.roster[player])] if self.results.doubles else []
        seat_a, seat_b = ([2], [3]) if partner else ([], [])

        def change(score: float) -> float:
            tracks = {0: [own], 1: [other], 2: [*partner], 3: [*partner]}
            game = Results([0], [0], self.results.day_of, [score], [0], [1], seat_a, seat_b)
            self.system.play(game, tracks)
            return Move(self.roster[player], *map(self.system.rating, tracks[0])).change or 0

        expected = self.system.expected([own, *partner], [other, *partner])
        return None if expected is None else Stakes(expected, change(1), change(0.5), change(0))

    def entrants(self, side: Sequence[int]) -> list[Entrant]:
        return [self.roster[player] for player in side]
