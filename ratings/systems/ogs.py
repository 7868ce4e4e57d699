"""OGS ratings, for singles: a provisional spell against established players, then Elo."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ratings.go_ranks import grade
from ratings.results import PLAIN_TERMS, Entrant, Results, Terms
from ratings.systems.base import Rating, System
from ratings.systems.elo import expected_score

FEWEST_MOVES = 6
MOST_HANDICAP = {19: 6, 13: 4, 9: 2}
WEIGHT = {19: 1.0, 13: 0.5, 9: 0.25}
NEEDED_EACH_WAY = 1.5
NEEDED_IN_ALL = 6


class OgsState(NamedTuple):
    """A provisional player has no rating. The rest is what they collect toward one, by weight."""

    rating: float | None = None
    points: float = 0.0
    won: float = 0.0
    lost: float = 0.0
    played: float = 0.0


class Credit(NamedTuple):
    """What one game adds to a provisional player's points."""

    opponent: float
    bonus: float
    weight: float

    @property
    def points(self) -> float:
        return self.weight * (self.opponent + self.bonus)


class Working(NamedTuple):
    """A game between established players has a K. One with a provisional player has a credit."""

    k: int | None = None
    credit: Credit | None = None
    # The provisional player's points, with that credit.
    points: float = 0


@dataclass(frozen=True)
class Ogs(System[OgsState]):
    key = "ogs"
    name = "OGS"
    reads = ("board_size", "handicap", "moves", "timeout")
    columns = ("grade",)
    needs_known_rating = True
    # Each K, after the rating below which it holds.
    k_table = ((700, 128), (1000, 96), (1300, 80), (1600, 64), (math.inf, 48))

    def start(self, player: Entrant) -> OgsState:
        return OgsState(player.known_rating)

    def play(self, results: Results, tracks: Mapping[int, list[OgsState]]) -> None:
        games = zip(results.ids, results.a, results.b, results.scores, strict=True)
        for result_id, player_a, player_b, score in games:
            a, b = tracks[player_a][-1], tracks[player_b][-1]
            terms = results.terms.get(result_id, PLAIN_TERMS)
            if not self.unrated((a,), (b,), terms):
                a, b = self._after(a, b, score, WEIGHT[terms.board_size])
            tracks[player_a].append(a)
            tracks[player_b].append(b)

    def _after(
        self, a: OgsState, b: OgsState, score: float, weight: float
    ) -> tuple[OgsState, OgsState]:
        if a.rating is None or b.rating is None:
            return _collect(a, b, score, weight), _collect(b, a, 1 - score, weight)
        change = self._k(a.rating, b.rating, score) * (score - expected_score(a.rating, b.rating))
        return OgsState(a.rating + change), OgsState(b.rating - change)

    def _k(self, a: float, b: float, score: float) -> int:
        """Return the K of the winner's rating, or of the higher rating in a draw."""
        if score > 0.5:
            rating = a
        elif score < 0.5:
            rating = b
        else:
            rating = max(a, b)
        return next(k for below, k in self.k_table if rating < below)

    def value(self, state: OgsState) -> float | None:
        return state.rating

    def rating(self, state: OgsState) -> Rating:
        return Rating(state.rating, label="" if state.rating is None else grade(state.rating))

    def column_values(self, state: OgsState) -> tuple[str | None]:
        return (self.rating(state).label or None,)

    def expected(
        self, a: Sequence[OgsState], b: Sequence[OgsState], day: date, terms: Terms
    ) -> float | None:
        own, other = a[0].rating, b[0].rating
        return None if own is None or other is None else expected_score(own, other)

    def unrated(self, a: Sequence[OgsState], b: Sequence[OgsState], terms: Terms) -> str:
        if terms.moves is not None and terms.moves < FEWEST_MOVES:
            return "moves"
        if terms.handicap > MOST_HANDICAP[terms.board_size]:
            return "handicap"
        if a[0].rating is None and b[0].rating is None:
            return "provisional"
        if terms.timeout and None in (a[0].rating, b[0].rating):
            return "timeout"
        return ""

    def working(
        self, own: Sequence[OgsState], other: Sequence[OgsState], score: float, terms: Terms
    ) -> Working:
        a, b = own[0].rating, other[0].rating
        if a is not None and b is not None:
            return Working(k=self._k(a, b, score))
        weight = WEIGHT[terms.board_size]
        credit = _credit(b, score, weight) or _credit(a, 1 - score, weight)
        earlier = (own if a is None else other)[0].points
        return Working(credit=credit, points=earlier + credit.points if credit else 0)


def _credit(opponent: float | None, score: float, weight: float) -> Credit | None:
    return None if opponent is None else Credit(opponent, 2000 * (score - 0.5), weight)


def _collect(own: OgsState, opponent: OgsState, score: float, weight: float) -> OgsState:
    """Count a game toward a first rating. The established player of the two stays as they are."""
    if not (credit := _credit(opponent.rating, score, weight)):
        return own
    now = OgsState(
        None,
        own.points + credit.points,
        own.won + weight if score > 0.5 else own.won,
        own.lost + weight if score < 0.5 else own.lost,
        own.played + weight,
    )
    if min(now.won, now.lost) >= NEEDED_EACH_WAY or now.played >= NEEDED_IN_ALL:
        return now._replace(rating=now.points / now.played)
    return now
