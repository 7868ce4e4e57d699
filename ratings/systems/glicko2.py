"""Glicko-2, for singles, one update per duel. Steps are those of Glickman's worked example."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp, log, pi, sqrt

from ratings.results import Entrant, Results, Terms
from ratings.settings import Number, gettext_noop, setting
from ratings.systems.base import Rating, System

# Rating, deviation and volatility. A bare tuple, because two are made for every result.
Glicko2State = tuple[float, float, float]

START: Glicko2State = (1500.0, 350.0, 0.06)
SCALE = 173.7178
TOLERANCE = 0.000001
MOST_ITERATIONS = 100
_PASSES = range(MOST_ITERATIONS + 2)
_G = 3 / (pi * SCALE) ** 2
# Odds of e³⁰ to 1 are certainty; much longer ones round E to 1, and step 3 divides by 1 - E.
_LONGEST_ODDS = 30.0


def update(own: Glicko2State, other: Glicko2State, score: float, tau: float) -> Glicko2State:
    rating, deviation, volatility = own
    their_rating, their_deviation, _their_volatility = other
    # Step 2: to the internal scale.
    phi2 = deviation * deviation / (SCALE * SCALE)
    g = 1.0 / sqrt(1.0 + _G * their_deviation * their_deviation)
    lead = g * (rating - their_rating) / SCALE
    if not -_LONGEST_ODDS < lead < _LONGEST_ODDS:
        lead = _LONGEST_ODDS if lead > 0 else -_LONGEST_ODDS
    expected = 1.0 / (1.0 + exp(-lead))
    # Steps 3 and 4: the variance and the improvement.
    v = 1.0 / (g * g * expected * (1.0 - expected))
    surprise = g * (score - expected)
    delta = v * surprise
    volatility = _new_volatility(volatility, delta * delta, phi2 + v, tau)
    # Steps 6 to 8: the new deviation and rating, back on the display scale.
    phi2 = 1.0 / (1.0 / (phi2 + volatility * volatility) + 1.0 / v)
    return rating + SCALE * phi2 * surprise, SCALE * sqrt(phi2), volatility


def _new_volatility(sigma: float, delta2: float, spread: float, tau: float) -> float:
    """Step 5, the Illinois iteration. `spread` is φ² + v."""
    origin, tau2 = log(sigma * sigma), tau * tau
    # The paper steps down until f is positive. It is so at once, for τ up to 2 or σ below 1.
    a, b = origin, log(delta2 - spread) if delta2 > spread else origin - tau
    x, fa, fb = a, 0.0, 0.0
    # The first two passes take f at the two ends. Calling f would cost a third of the replay.
    for step in _PASSES:
        ex = exp(x)
        total = spread + ex
        fx = ex * (delta2 - total) / (2.0 * total * total) - (x - origin) / tau2
        if step == 0:
            x, fa = b, fx
            continue
        if step > 1:
            if fx * fb <= 0.0:
                a, fa = b, fb
            else:
                fa /= 2.0
        b, fb = x, fx
        if -TOLERANCE <= b - a <= TOLERANCE or fa == fb:
            break
        x = a + (a - b) * fa / (fb - fa)
    return exp(a / 2.0)


@dataclass(frozen=True)
class Glicko2(System[Glicko2State]):
    key = "glicko2"
    name = "Glicko-2"
    columns = ("deviation",)
    doubtful_above = 110

    tau: float = setting(
        "GLICKO2_TAU",
        0.5,
        Number(0.1, 2),
        gettext_noop("Glicko-2’s τ"),
        gettext_noop("How fast Glicko-2’s volatility may change."),
        example="0.3",
    )

    def start(self, player: Entrant) -> Glicko2State:
        return START

    def play(self, results: Results, tracks: Mapping[int, list[Glicko2State]]) -> None:
        tau = self.tau
        for player_a, player_b, score in zip(results.a, results.b, results.scores, strict=True):
            track_a, track_b = tracks[player_a], tracks[player_b]
            a, b = track_a[-1], track_b[-1]
            track_a.append(update(a, b, score, tau))
            track_b.append(update(b, a, 1.0 - score, tau))

    def value(self, state: Glicko2State) -> float:
        rating, _deviation, _volatility = state
        return rating

    def rating(self, state: Glicko2State) -> Rating:
        rating, deviation, _volatility = state
        return Rating(rating, deviation, doubtful=deviation > self.doubtful_above)

    def column_values(self, state: Glicko2State) -> tuple[float]:
        _rating, deviation, _volatility = state
        return (deviation,)

    def expected(
        self, a: Sequence[Glicko2State], b: Sequence[Glicko2State], day: date, terms: Terms
    ) -> float:
        (rating, deviation, _), (their_rating, their_deviation, _) = a[0], b[0]
        g = 1 / sqrt(1 + _G * (deviation**2 + their_deviation**2))
        return 1 / (1 + exp(min(g * (their_rating - rating) / SCALE, _LONGEST_ODDS)))
