"""Glicko-2, for singles, one update per duel. Steps are those of Glickman's worked example."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt

from ratings.results import Entrant, Results, Terms
from ratings.rules import Rules
from ratings.systems.base import Rating

# Rating, deviation and volatility. A bare tuple, because two are made for every result.
Glicko2State = tuple[float, float, float]

START: Glicko2State = (1500.0, 350.0, 0.06)
SCALE = 173.7178
DOUBTFUL_ABOVE = 110
TOLERANCE = 0.000001
MOST_ITERATIONS = 100
_G = 3 / (pi * SCALE) ** 2
# Odds of e³⁰ to 1 are certainty; much longer ones round E to 1, and step 3 divides by 1 - E.
_LONGEST_ODDS = 30.0


def update(own: Glicko2State, other: Glicko2State, score: float, tau: float) -> Glicko2State:
    rating, deviation, volatility = own
    # Step 2: to the internal scale.
    phi2 = deviation * deviation / (SCALE * SCALE)
    g = 1.0 / sqrt(1.0 + _G * other[1] * other[1])
    lead = g * (rating - other[0]) / SCALE
    if not -_LONGEST_ODDS < lead < _LONGEST_ODDS:
        lead = _LONGEST_ODDS if lead > 0 else -_LONGEST_ODDS
    expected = 1.0 / (1.0 + exp(-lead))
    # Steps 3 and 4: the variance and the improvement.
    v = 1.0 / (g * g * expected * (1.0 - expected))
    surprise = g * (score - expected)
    delta = v * surprise
    volatility = _volatility(volatility, delta * delta, phi2 + v, tau)
    # Steps 6 to 8: the new deviation and rating, back on the display scale.
    phi2 = 1.0 / (1.0 / (phi2 + volatility * volatility) + 1.0 / v)
    return rating + SCALE * phi2 * surprise, SCALE * sqrt(phi2), volatility


def _volatility(sigma: float, delta2: float, spread: float, tau: float) -> float:
    """Step 5, the Illinois iteration. `spread` is φ² + v.

    Its f is written out three times, since calls to it are what a replay would spend most on.
    """
    ex, tau2 = sigma * sigma, tau * tau
    a = origin = log(ex)
    total = spread + ex
    fa = ex * (delta2 - total) / (2.0 * total * total)
    # The paper steps down until f is positive. It is so at once, for τ up to 2 or σ below 1.
    b = log(delta2 - spread) if delta2 > spread else origin - tau
    ex = exp(b)
    total = spread + ex
    fb = ex * (delta2 - total) / (2.0 * total * total) - (b - origin) / tau2
    steps = MOST_ITERATIONS
    while abs(b - a) > TOLERANCE and fa != fb and steps:
        steps -= 1
        c = a + (a - b) * fa / (fb - fa)
        ex = exp(c)
        total = spread + ex
        fc = ex * (delta2 - total) / (2.0 * total * total) - (c - origin) / tau2
        if fc * fb <= 0.0:
            a, fa = b, fb
        else:
            fa /= 2.0
        b, fb = c, fc
    return exp(a / 2.0)


@dataclass
class Glicko2:
    rules: Rules
    key = "glicko2"
    name = "Glicko-2"
    decays = False
    reads_terms = False

    def start(self, player: Entrant) -> Glicko2State:
        return START

    def play(self, results: Results, tracks: Mapping[int, list[Glicko2State]]) -> None:
        tau = self.rules.tau
        for player_a, player_b, score in zip(results.a, results.b, results.scores, strict=True):
            track_a, track_b = tracks[player_a], tracks[player_b]
            a, b = track_a[-1], track_b[-1]
            track_a.append(update(a, b, score, tau))
            track_b.append(update(b, a, 1.0 - score, tau))

    def rating(self, state: Glicko2State) -> Rating:
        return Rating(state[0], state[1], doubtful=state[1] > DOUBTFUL_ABOVE)

    def expected(self, own: Sequence[Glicko2State], other: Sequence[Glicko2State]) -> float:
        (rating, deviation, _), (their_rating, their_deviation, _) = own[0], other[0]
        g = 1 / sqrt(1 + _G * (deviation**2 + their_deviation**2))
        return 1 / (1 + exp(min(g * (their_rating - rating) / SCALE, _LONGEST_ODDS)))

    def k(self, own: Glicko2State, other: Glicko2State, score: float) -> None:
        return None

    def unrated(self, terms: Terms, own: Glicko2State, other: Glicko2State) -> str:
        return ""
