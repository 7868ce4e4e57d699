"""The one replay: a system run over a history, and every question about ratings put to it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import mode
from typing import Any, NamedTuple

from ratings.go_ranks import MOST_STONES
from ratings.results import PLAIN_TERMS, Entrant, Outcome, Results, Roster, Terms, outcome
from ratings.systems.base import Rating, System

# A win counts as an upset when the winners' expected score was below this.
UPSET_BELOW = 1 / 3


class Standing(NamedTuple):
    """One player's rating on one day: as they earned it, and as it is shown after idle days."""

    state: Any
    earned: Rating
    shown: Rating
    games: int
    idle_days: int

    @property
    def current(self) -> float | None:
        return self.shown.value

    @property
    def decay(self) -> float:
        return (self.earned.value or 0) - (self.current or 0)

    @property
    def decayed(self) -> bool:
        """Whether decay has taken enough to be worth a mark."""
        return self.decay >= 1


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
    working: Any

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


class Handicap(NamedTuple):
    white: Entrant
    stones: int
    odds_for_white: float
    board_size: int


class Replay:
    def __init__(self, results: Results, system: System[Any], roster: Roster) -> None:
        self.results = results
        self.system = system
        self.roster = roster
        self._start = system.starts(results, roster)
        # A track is a player's first state, then their state after each of their results.
        self.tracks = {player: [self._start(roster[player])] for player in results.players}
        self.given_odds = system.play(results, self.tracks)

    def track(self, player: int) -> list[Any]:
        return self.tracks.get(player) or [self._start(self.roster[player])]

    @cached_property
    def has_go_ranks(self) -> bool:
        ranked = (player.start_rank is not None for player in self.roster.values())
        return self.system.shows_go_ranks and any(ranked)

    def standing(self, player: int, day: date | None, count: int) -> Standing:
        """Return the player's rating after the first `count` results, with any decay by `day`."""
        positions = self.results.played_by(player)
        games = bisect_left(positions, count)
        state = self.track(player)[games]
        if day:
            state = self.system.on_day(state, day)
        earned = self.system.rating(state)
        idle_days = 0
        if games and day:
            idle_days = self.system.idle_days(self.results.day(positions[games - 1]), day)
        shown = self.system.after_idling(earned, idle_days)
        return Standing(state, earned, shown, games, idle_days)

    def values(self, player: int) -> list[float | None]:
        """Return the player's earned rating before their first result, and then after each."""
        return list(map(self.system.value, self.track(player)))

    def peak(self, player: int) -> float | None:
        return max((value for value in self.values(player) if value is not None), default=None)

    def state_before(self, player: int, position: int) -> Any:
        return self.tracks[player][bisect_left(self.results.positions[player], position)]

    def step(self, position: int, viewer: int | None = None) -> Step:
        """Return a result from the viewer's side, with them first, or else from the winners'."""
        results, system = self.results, self.system
        own, other = results.sides(position)
        a, b = ([self.state_before(player, position) for player in side] for side in (own, other))
        day, score, terms = (
            results.day(position),
            results.scores[position],
            results.terms_at(position),
        )
        given, unrated = self.given_odds, system.unrated(a, b, terms)
        expected = given[position] if given else system.expected(a, b, day, terms)
        if viewer in other or (viewer not in own and score < 0.5):
            own, other, a, b, score, terms = other, own, b, a, 1 - score, terms.mirrored()
            expected = None if expected is None else 1 - expected
        if viewer == own[-1]:
            own, a = own[::-1], a[::-1]
        return Step(
            results.ids[position],
            day,
            score,
            expected,
            [self.move(player, position) for player in own],
            [self.move(player, position) for player in other],
            unrated,
            system.working(a, b, score, terms),
        )

    def move(self, player: int, position: int) -> Move:
        games = bisect_left(self.results.positions[player], position)
        track, rating = self.tracks[player], self.system.rating
        before = self.system.on_day(track[games], self.results.day(position))
        return Move(self.roster[player], rating(before), rating(track[games + 1]))

    def odds(self, player: int, opponent: int, day: date) -> float | None:
        """Return the player's expected score in a game on this day."""
        a, b = self._next_game(player, opponent)
        return self.system.expected(a, b, day, PLAIN_TERMS)

    def even_handicap(
        self, player: int, opponent: int, day: date, board_size: int | None = None
    ) -> Handicap | None:
        """Return the stones that bring two players' odds nearest to even, if the system can say.

        The board is the ladder's most played, unless a size is given.
        """
        states = [self.system.on_day(self.track(seated)[-1], day) for seated in (player, opponent)]
        players = self.entrants([player, opponent])
        if self.results.doubles or not self.system.knows_stones(players, states):
            return None
        size = board_size or mode([terms.board_size for terms in self.results.all_terms()] or [19])
        white, black = (
            (player, opponent)
            if (self.odds(player, opponent, day) or 0) >= 0.5
            else (opponent, player)
        )
        a, b = self._next_game(white, black)
        odds = [
            self.system.expected(a, b, day, Terms(size, handicap=n, white="a")) or 0
            for n in range(MOST_STONES + 1)
        ]
        stones = min(range(len(odds)), key=lambda n: abs(odds[n] - 0.5))
        return Handicap(self.roster[white], stones, odds[stones], size)

    def stakes(self, player: int, opponent: int, day: date) -> Stakes | None:
        """Play the next game three ways, so that the stakes are what the replay will give."""
        a, b = self._next_game(player, opponent)
        seats = [state for pair in zip(a, b, strict=True) for state in pair]

        def change(score: float) -> float:
            tracks = {seat: [state] for seat, state in enumerate(seats)}
            columns = [[seat] for seat in tracks]
            game = Results([score], *columns, ids=[0], ordinals=[day.toordinal()])
            self.system.play(game, tracks)
            return Move(self.roster[player], *map(self.system.rating, tracks[0])).change or 0

        expected = self.odds(player, opponent, day)
        return None if expected is None else Stakes(expected, change(1), change(0.5), change(0))

    def _next_game(self, player: int, opponent: int) -> tuple[list[Any], list[Any]]:
        """Return both sides' states. In doubles, each gets a copy of the player as a partner."""
        partner = [self.track(player)[-1]] if self.results.doubles else []
        return [self.track(player)[-1], *partner], [self.track(opponent)[-1], *partner]

    def entrants(self, side: Sequence[int]) -> list[Entrant]:
        return [self.roster[player] for player in side]
