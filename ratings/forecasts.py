"""How well each system's odds, taken before each game, matched what happened."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum, log, sqrt
from typing import Any, NamedTuple

from ratings.replay import Replay
from ratings.systems.base import Odds, System

FEWEST_GAMES = 30
BANDS = 5
COIN_TOSS = log(2)
_NEVER = 1e-12


class Band(NamedTuple):
    """Games whose favourites had similar odds: what they were expected to score, and did."""

    games: int
    expected: float
    scored: float


class Forecast(NamedTuple):
    key: str
    name: str
    log_loss: float
    favourite_won: int
    decisive: int
    bands: list[Band]

    @property
    def segments(self) -> list[tuple[Band, Band]]:
        return list(pairwise(self.bands))

    @property
    def accuracy(self) -> float | None:
        return self.favourite_won / self.decisive if self.decisive else None


class Comparison(NamedTuple):
    """Best first. `clear` says that the best beats the rest, and a coin, by more than luck."""

    games: int
    forecasts: list[Forecast]
    clear: bool
    # The system that predicted the fewest games, if it left out any that another predicted.
    narrowest: System[Any] | None = None


def predictions(replay: Replay) -> Odds:
    """Return side A's expected score before each result, or None where the system has no odds."""
    results, system = replay.results, replay.system
    if replay.given_odds:
        return replay.given_odds
    if all(system.value(track[-1]) is None for track in replay.tracks.values()):
        return [None] * len(results)
    states = {player: iter(track) for player, track in replay.tracks.items()}
    odds = []
    for position, day in enumerate(results.days):
        side_a, side_b = results.sides(position)
        a, b = [next(states[one]) for one in side_a], [next(states[one]) for one in side_b]
        terms = results.terms_at(position)
        odds.append(None if system.unrated(a, b, terms) else system.expected(a, b, day, terms))
    return odds


def compare(replays: Iterable[Replay]) -> Comparison:
    """Score the systems that predicted anything, on the games that they all predicted."""
    predicted = []
    scores: Sequence[float] = ()
    for replay in replays:
        given, scores = predictions(replay), replay.results.scores
        if given.count(None) < len(given):
            predicted.append((replay.system, given))
    rows = zip(*(odds for _system, odds in predicted), scores, strict=True)
    common = [row for row in rows if None not in row] if predicted else []
    if not common:
        return Comparison(0, [], clear=False)
    *columns, outcomes = zip(*common, strict=True)
    losses = {}
    forecasts = []
    for (system, _all), odds in zip(predicted, columns, strict=True):
        losses[system.key] = list(map(_log_loss, odds, outcomes))
        mean = fsum(losses[system.key]) / len(common)
        forecasts.append(Forecast(system.key, system.name, mean, *_favourites(odds, outcomes)))
    forecasts.sort(key=lambda forecast: forecast.log_loss)
    best = losses.pop(forecasts[0].key)
    others = [*losses.values(), [COIN_TOSS] * len(common)]
    clear = len(common) >= FEWEST_GAMES and all(_beats(best, other) for other in others)
    narrowest, _odds = max(predicted, key=lambda one: one[1].count(None))
    limits = len(common) < len(scores) and len(predicted) > 1
    return Comparison(len(common), forecasts, clear, narrowest if limits else None)


def _log_loss(expected: float, score: float) -> float:
    return -score * log(expected or _NEVER) - (1 - score) * log(1 - expected or _NEVER)


def _favourites(odds: Sequence[float], scores: Sequence[float]) -> tuple[int, int, list[Band]]:
    won = decisive = 0
    sums = [[0.0, 0.0, 0.0] for _ in range(BANDS + 1)]
    for expected, score in zip(odds, scores, strict=True):
        if expected == 0.5:
            continue
        if expected < 0.5:
            expected, score = 1 - expected, 1 - score
        won += score > 0.5
        decisive += score != 0.5
        band = sums[int((expected - 0.5) * 2 * BANDS)]
        band[0] += 1
        band[1] += expected
        band[2] += score
    return won, decisive, [Band(int(n), given / n, made / n) for n, given, made in sums if n]


def _beats(losses: Sequence[float], others: Sequence[float]) -> bool:
    """Whether the mean gain, game for game, is more than two standard errors."""
    gains = [other - own for own, other in zip(losses, others, strict=True)]
    mean = fsum(gains) / len(gains)
    variance = fsum([(gain - mean) ** 2 for gain in gains]) / (len(gains) - 1)
    return mean > 2 * sqrt(variance / len(gains))
