"""One player's story on one ladder: peak, streaks, best wins, ledger and rating over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from heapq import nlargest
from itertools import accumulate, groupby, pairwise
from math import inf
from typing import Any, NamedTuple

from ratings.replay import Replay, Standing, Step
from ratings.results import Entrant, Outcome, Record, outcome
from ratings.systems.base import Rating

# A past dip of fewer points, or a smaller share of the time, would only roughen the line.
_VISIBLE_DECAY, _VISIBLE_SHARE = 5, 0.02


class Streak(NamedTuple):
    outcome: Outcome
    length: int
    last_id: int


class Peak(NamedTuple):
    value: float | None
    games: int
    step: Step | None


class Ledger(NamedTuple):
    """The first rating, and what was added to it. Together they are the rating on show."""

    start: float
    wins: float
    draws: float
    losses: float
    decay: float

    @property
    def total(self) -> float:
        return sum(self)

    def rounded(self, places: int) -> "Ledger":
        """Round the running totals and not the lines, so that a printed sum adds up."""
        totals = [0.0, *(round(total, places) for total in accumulate(self))]
        return Ledger(*(after - before for before, after in pairwise(totals)))


class Point(NamedTuple):
    day: date
    value: float
    idle: bool = False
    plus_minus: float = 0


@dataclass
class Career:
    replay: Replay
    player: Entrant
    day: date

    @property
    def has_known_start(self) -> bool:
        return self.replay.system.is_helped_by(self.player)

    @cached_property
    def positions(self) -> Sequence[int]:
        return self.replay.results.played_by(self.player.id)

    @cached_property
    def scores(self) -> list[float]:
        return self.replay.results.scores_of(self.player.id, self.positions)

    @cached_property
    def record(self) -> Record:
        return Record.of(self.scores)

    @cached_property
    def ratings(self) -> list[Rating]:
        """Before the first result, then after each."""
        return list(map(self.replay.system.rating, self.replay.track(self.player.id)))

    @cached_property
    def standing(self) -> Standing:
        return self.replay.standing(self.player.id, self.day, len(self.replay.results))

    def step(self, position: int) -> Step:
        return self.replay.step(position, self.player.id)

    @cached_property
    def peak(self) -> Peak:
        value = self.replay.peak(self.player.id)
        games = self.replay.values(self.player.id).index(value)
        return Peak(value, games, self.step(self.positions[games - 1]) if games else None)

    @cached_property
    def streaks(self) -> list[Streak]:
        streaks, games = [], 0
        for kind, run in groupby(map(outcome, self.scores)):
            length = len(list(run))
            games += length
            streaks.append(Streak(kind, length, self.replay.results.ids[self.positions[games - 1]]))
        return streaks

    @property
    def current_streak(self) -> Streak | None:
        return self.streaks[-1] if self.streaks else None

    @property
    def best_streak(self) -> Streak | None:
        wins = (streak for streak in reversed(self.streaks) if streak.outcome == "win")
        return max(wins, key=lambda streak: streak.length, default=None)

    def best_wins(self, limit: int) -> list[Step]:
        """Return wins over the highest-rated opponents, by their rating on the day."""
        replay = self.replay

        def strength(position: int) -> float:
            side = replay.results.opponents(self.player.id, position)
            values = (replay.system.value(replay.state_before(other, position)) for other in side)
            return sum(-inf if value is None else value for value in values)

        wins = [at for at, score in zip(self.positions, self.scores, strict=True) if score > 0.5]
        best = map(self.step, nlargest(limit, wins, key=strength))
        return [step for step in best if step.other[0].before.value is not None]

    @cached_property
    def ledger(self) -> Ledger | None:
        """The sum from the player's first rating on, if they have one."""
        values = [rating.value for rating in self.ratings if rating.value is not None]
        if not values:
            return None
        scores = self.scores[len(self.ratings) - len(values) :]
        sums = {"win": 0.0, "draw": 0.0, "loss": 0.0}
        for (before, after), score in zip(pairwise(values), scores, strict=True):
            sums[outcome(score)] += after - before
        return Ledger(values[0], sums["win"], sums["draw"], sums["loss"], -self.standing.decay)

    @property
    def first_rated_state(self) -> Any:
        """The player's state when they first had a rating."""
        rated = (
            state
            for state in self.replay.track(self.player.id)
            if self.replay.system.value(state) is not None
        )
        return next(rated, None)

    def provisional_steps(self) -> list[Step]:
        """Return the games that counted toward a first rating, oldest first."""
        track = self.replay.track(self.player.id)
        steps = []
        for position, (before, after) in zip(self.positions, pairwise(track), strict=True):
            if self.replay.system.value(before) is not None:
                break
            if before != after:
                steps.append(self.step(position))
        return steps

    def timeline(self, resolution: int) -> list[Point]:
        """Return the current rating over time, in about `resolution` points.

        An idle spell sinks, and the next playing day has two points: before and after the snap.
        """
        if not self.positions:
            return []
        results = self.replay.results
        first = results.day(self.positions[0])
        stride = (self.day - first).days // resolution + 1
        days = [date.fromordinal(results.ordinals[position]) for position in self.positions]
        last_games = {(day - first).days // stride: games for games, day in enumerate(days, 1)}
        days = [first - timedelta(1), *days, self.day]
        points = []
        # The peak is drawn even if it was lost again the same day.
        for games in sorted({0, self.peak.games, *last_games.values()}):
            rating = self.ratings[games]
            if rating.value is not None:
                points.append(Point(days[games], rating.value, plus_minus=rating.plus_minus))
                points += self._idle_spell(points[-1], games, days[games + 1])
        if points and points[-1].day < self.day:
            points.append(points[-1]._replace(day=self.day))
        return points

    def _idle_spell(self, last: Point, games: int, until: date) -> list[Point]:
        """Return the points between one playing day and the next."""
        system, state = self.replay.system, self.replay.track(self.player.id)[games]
        days_away, grace = (until - last.day).days, system.days_before_decay

        def after(days: int) -> Point:
            day = last.day + timedelta(days)
            earned = system.rating(system.on_day(state, day))
            shown = system.after_idling(earned, system.idle_days(last.day, day))
            value = shown.value or 0
            return Point(day, value, value < last.value, shown.plus_minus)

        span = (self.day - self.replay.results.day(self.positions[0])).days
        long = days_away > max(7, grace, span * _VISIBLE_SHARE)
        if not long and until != self.day:
            return []
        end = after(days_away)
        lost = last.value - end.value
        if not (lost and until == self.day) and not (long and lost >= _VISIBLE_DECAY):
            return [last._replace(day=until, plus_minus=end.plus_minus)] if long else []
        # Often enough that the line is seen to stay level through a break.
        marks = range(grace, days_away, max(7, (days_away - grace) // 50))
        return [*map(after, marks), end]
