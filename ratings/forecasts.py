"""How well each system's odds, taken before each game, matched what happened."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.replay import Replay
from ratings.results import PLAIN_TERMS
from ratings.systems.base import Odds, System

Floats = NDArray[np.float64]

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

    def before_each(*seats: Sequence[int]) -> Iterator[tuple[Any, ...]]:
        return zip(
            *(map(next, map(states.__getitem__, seat)) for seat in seats if seat), strict=True
        )

    a, b = before_each(results.a, results.partner_a), before_each(results.b, results.partner_b)
    return [
        None
        if terms is not PLAIN_TERMS and system.unrated(own, other, terms)
        else system.expected(own, other, day, terms)
        for own, other, day, terms in zip(a, b, results.days, results.all_terms(), strict=True)
    ]


def compare(replays: Iterable[Replay]) -> Comparison:
    """Score the systems that predicted anything, on the games that they all predicted."""
    systems, given, scores = [], [], np.empty(0)
    for replay in replays:
        # None becomes "not a number".
        odds, scores = np.array(predictions(replay), float), np.asarray(replay.results.scores)
        if not np.isnan(odds).all():
            systems.append(replay.system)
            given.append(odds)
    missing = np.isnan(given)
    common = ~missing.any(axis=0)
    if not systems or not common.any():
        return Comparison(0, [], clear=False)
    games, scores, losses, forecasts = int(common.sum()), scores[common], {}, []
    for system, odds in zip(systems, given, strict=True):
        losses[system.key] = _log_losses(odds[common], scores)
        mean = float(losses[system.key].mean())
        forecasts.append(
            Forecast(system.key, system.name, mean, *_favourites(odds[common], scores))
        )
    forecasts.sort(key=lambda forecast: forecast.log_loss)
    best = losses.pop(forecasts[0].key)
    others = [*losses.values(), np.full(games, COIN_TOSS)]
    clear = games >= FEWEST_GAMES and all(_is_a_gain(other - best) for other in others)
    narrowest = None
    if len(systems) > 1 and not common.all():
        narrowest = systems[int(missing.sum(axis=1).argmax())]
    return Comparison(games, forecasts, clear, narrowest)


def _log_losses(odds: Floats, scores: Floats) -> Floats:
    won, lost = np.log(np.maximum(odds, _NEVER)), np.log(np.maximum(1 - odds, _NEVER))
    return -scores * won - (1 - scores) * lost


def _favourites(odds: Floats, scores: Floats) -> tuple[int, int, list[Band]]:
    """Return how often the favourite won, of how many decisive games, and the bands."""
    uneven = odds != 0.5
    scored = np.where(odds < 0.5, 1 - scores, scores)[uneven]
    expected = np.maximum(odds, 1 - odds)[uneven]
    band = ((expected - 0.5) * 2 * BANDS).astype(int)
    sums = zip(
        *(np.bincount(band, weights).tolist() for weights in (None, expected, scored)), strict=True
    )
    bands = [Band(games, given / games, made / games) for games, given, made in sums if games]
    return int((scored > 0.5).sum()), int((scored != 0.5).sum()), bands


def _is_a_gain(gains: Floats) -> bool:
    """Whether the mean gain, game for game, is more than two standard errors."""
    return bool(gains.mean() > 2 * gains.std(ddof=1) / sqrt(len(gains)))
