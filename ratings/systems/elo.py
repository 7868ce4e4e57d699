"""Club Elo, with decay toward 1200. A state is the earned rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from ratings.breaks import Breaks
from ratings.results import Entrant, Results, Terms
from ratings.settings import Number, gettext_noop, setting
from ratings.systems.base import Rating, System

START = 1200.0


def expected_score(own: float, other: float) -> float:
    return 1 / (1 + 10 ** ((other - own) / 400))


@lru_cache(4096)
def _share_kept(days_past_grace: int, rate: float) -> float:
    """Week n after the grace takes n times the rate. A week under way takes its part."""
    if days_past_grace <= 0 or not rate:
        return 1.0
    weeks, days_into_week = divmod(days_past_grace, 7)
    kept = 1.0
    for week in range(1, weeks + 1):
        kept *= 1 - min(rate * week, 1)
        if not kept:
            return 0.0
    return kept * (1 - min(rate * (weeks + 1), 1) * days_into_week / 7)


@dataclass(frozen=True)
class Elo(System[float]):
    key = "elo"
    name = gettext_noop("Club Elo")
    team_sizes = (1, 2)

    k: float = setting(
        "ELO_K",
        32.0,
        Number(1, 400),
        gettext_noop("Points at stake in a game"),
        gettext_noop("The most that one game can move a club Elo rating."),
        example="24",
    )
    grace_days: int = setting(
        "DECAY_GRACE_DAYS",
        7,
        Number(0, 3650, whole=True),
        gettext_noop("Days away before decay"),
        gettext_noop("After these, a club Elo rating sinks toward 1200, until the player is back."),
        example="35",
    )
    decay_rate: float = setting(
        "DECAY_RATE",
        0.02,
        Number(0, 1, is_share=True),
        gettext_noop("Decay in the first week"),
        gettext_noop("The share of a lead over 1200 that it takes. 0 turns decay off."),
        example="0.01",
        spelling="0.02 is 2%.",
    )
    breaks: Breaks = setting(
        "BREAKS",
        Breaks(),
        Breaks.read,
        gettext_noop("Yearly breaks"),
        gettext_noop("Nothing decays from the first day to the last."),
        example="07-01..08-31,12-20..01-06",
        spelling="Month and day, with commas between several.",
    )

    def start(self, player: Entrant) -> float:
        return START if player.start_rating is None else player.start_rating

    def play(self, results: Results, tracks: Mapping[int, list[float]]) -> None:
        if results.doubles:
            self._play_doubles(results, tracks)
            return
        k = self.k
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
            change = self.k * (score - expected)
            a1.append(a1[-1] + change)
            a2.append(a2[-1] + change)
            b1.append(b1[-1] - change)
            b2.append(b2[-1] - change)

    def value(self, state: float) -> float:
        return state

    def expected(self, a: Sequence[float], b: Sequence[float], day: date, terms: Terms) -> float:
        return expected_score(sum(a) / len(a), sum(b) / len(b))

    def idle_days(self, last_played: date, day: date) -> int:
        return self.breaks.open_days(last_played, day)

    def after_idling(self, earned: Rating, idle_days: int) -> Rating:
        lead, kept = (earned.value or 0) - START, self.share_kept(idle_days)
        return Rating(START + lead * kept) if lead > 0 and kept < 1 else earned

    def share_kept(self, idle_days: int) -> float:
        return _share_kept(idle_days - self.grace_days, self.decay_rate)

    @property
    def days_before_decay(self) -> int:
        return self.grace_days

    def example_stakes(self) -> list[tuple[int, float, float, float]]:
        """For the rules page: an opponent's lead, the odds, and the change on a win and a loss."""
        odds = {lead: expected_score(0, lead) for lead in (400, 200, 100, 0, -100, -200, -400)}
        return [(lead, own, self.k * (1 - own), -self.k * own) for lead, own in odds.items()]

    def example_decay(self) -> list[tuple[int, float | None]]:
        """For the rules page: idle days, and what an earned 1500 then shows as."""
        spells = [self.grace_days + 7 * weeks for weeks in (0, 1, 2, 4, 8, 12, 25)]
        return [(days, self.after_idling(Rating(1500), days).value) for days in spells]
