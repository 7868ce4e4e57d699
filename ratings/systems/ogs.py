"""OGS ratings, for singles: a provisional spell against established players, then Elo."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ratings.go_ranks import grade
from ratings.results import Entrant, Results, Terms
from ratings.rules import Rules
from ratings.systems.base import Progress, Rating
from ratings.systems.elo import expected_score

FEWEST_MOVES = 6
MOST_HANDICAP = {19: 6, 13: 4, 9: 2}
WEIGHT = {19: 1.0, 13: 0.5, 9: 0.25}
K_BELOW = {700: 128, 1000: 96, 1300: 80, 1600: 64, math.inf: 48}
NEEDED_EACH_WAY = 1.5
NEEDED_IN_ALL = 6
# Sorts below every rating, so that a track's maximum is its peak.
PROVISIONAL = -math.inf
_PLAIN = Terms()


class OgsState(NamedTuple):
    rating: float = PROVISIONAL
    points: float = 0.0
    progress: Progress = Progress(0, 0, 0)


def _k(a: OgsState, b: OgsState, score: float) -> int:
    winner = a if score > 0.5 else b if score < 0.5 else max(a, b)
    return next(k for below, k in K_BELOW.items() if winner.rating < below)


@dataclass
class Ogs:
    rules: Rules
    key = "ogs"
    name = "OGS"
    decays = False
    reads_terms = True

    def start(self, player: Entrant) -> OgsState:
        return OgsState() if player.known_rating is None else OgsState(player.known_rating)

    def play(self, results: Results, tracks: Mapping[int, list[OgsState]]) -> None:
        games = zip(results.ids, results.a, results.b, results.scores, strict=True)
        for result_id, player_a, player_b, score in games:
            a, b = tracks[player_a][-1], tracks[player_b][-1]
            terms = results.terms.get(result_id, _PLAIN)
            if not self.unrated(terms, a, b):
                a, b = _after(a, b, score, WEIGHT[terms.board_size])
            tracks[player_a].append(a)
            tracks[player_b].append(b)

    def rating(self, state: OgsState) -> Rating:
        if state.rating == PROVISIONAL:
            return Rating(None, progress=state.progress)
        return Rating(state.rating, grade=grade(state.rating))

    def expected(self, own: Sequence[OgsState], other: Sequence[OgsState]) -> float | None:
        ratings = own[0].rating, other[0].rating
        return None if PROVISIONAL in ratings else expected_score(*ratings)

    def k(self, own: OgsState, other: OgsState, score: float) -> float:
        return _k(own, other, score)

    def unrated(self, terms: Terms, own: OgsState, other: OgsState) -> str:
        if terms.moves is not None and terms.moves < FEWEST_MOVES:
            return "moves"
        if terms.handicap > MOST_HANDICAP[terms.board_size]:
            return "handicap"
        if own.rating == other.rating == PROVISIONAL:
            return "provisional"
        if terms.timeout and PROVISIONAL in (own.rating, other.rating):
            return "timeout"
        return ""


def _after(a: OgsState, b: OgsState, score: float, weight: float) -> tuple[OgsState, OgsState]:
    if a.rating == PROVISIONAL:
        return _collect(a, b.rating, score, weight), b
    if b.rating == PROVISIONAL:
        return a, _collect(b, a.rating, 1 - score, weight)
    change = _k(a, b, score) * (score - expected_score(a.rating, b.rating))
    return OgsState(a.rating + change), OgsState(b.rating - change)


def _collect(state: OgsState, opponent: float, score: float, weight: float) -> OgsState:
    points = state.points + weight * (opponent + 2000 * (score - 0.5))
    won, lost, played = state.progress
    now = Progress(won + weight * (score > 0.5), lost + weight * (score < 0.5), played + weight)
    if min(now.won, now.lost) >= NEEDED_EACH_WAY or now.played >= NEEDED_IN_ALL:
        return OgsState(points / now.played)
    return OgsState(PROVISIONAL, points, now)
