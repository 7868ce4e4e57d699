"""Club Elo, for singles and doubles. A state is the earned rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ratings.results import Entrant, Results, Terms
from ratings.rules import Rules
from ratings.systems.base import Rating

START = 1200.0


def expected_score(own: float, other: float) -> float:
    return 1 / (1 + 10 ** ((other - own) / 400))


@dataclass
class Elo:
    rules: Rules
    key = "elo"
    name = "Club Elo"
    decays = True
    reads_terms = False

    def start(self, player: Entrant) -> float:
        return START

    def play(self, results: Results, tracks: Mapping[int, list[float]]) -> None:
        if results.doubles:
            self._play_doubles(results, tracks)
            return
        k = self.rules.k
        for a, b, score in zip(results.a, results.b, results.scores, strict=True):
            track_a, track_b = tracks[a], tracks[b]
            rating_a, rating_b = track_a[-1], track_b[-1]
            # expected_score, written out: this line runs for every result on every request.
            change = k * (score - 1.0 / (1.0 + 10.0 ** ((rating_b - rating_a) / 400.0)))
            track_a.append(rating_a + change)
            track_b.append(rating_b - change)

    def _play_doubles(self, results: Results, tracks: Mapping[int, list[float]]) -> None:
        columns = results.a, results.partner_a, results.b, results.partner_b
        lineups = zip(*(map(tracks.__getitem__, column) for column in columns), strict=True)
        for (a1, a2, b1, b2), score in zip(lineups, results.scores, strict=True):
            expected = expected_score((a1[-1] + a2[-1]) / 2, (b1[-1] + b2[-1]) / 2)
            change = self.rules.k * (score - expected)
            a1.append(a1[-1] + change)
            a2.append(a2[-1] + change)
            b1.append(b1[-1] - change)
            b2.append(b2[-1] - change)

    def rating(self, state: float) -> Rating:
        return Rating(state)

    def expected(self, own: Sequence[float], other: Sequence[float]) -> float:
        return expected_score(sum(own) / len(own), sum(other) / len(other))

    def k(self, own: float, other: float, score: float) -> float:
        return self.rules.k

    def unrated(self, terms: Terms, own: float, other: float) -> str:
        return ""
