"""One ladder's results in replay order, and what can be counted without rating anyone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property
from itertools import accumulate, pairwise, repeat
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ratings.periods import Period, PeriodKind

Side = tuple[int, ...]
Outcome = Literal["win", "draw", "loss"]


def outcome(score: float) -> Outcome:
    if score > 0.5:
        return "win"
    return "loss" if score < 0.5 else "draw"


def score_by_sets(sets: Iterable[tuple[float, float]]) -> float:
    """Return the first side's score, going by who won more sets."""
    lead = 0
    for own, other in sets:
        if own > other:
            lead += 1
        elif own < other:
            lead -= 1
    if lead == 0:
        return 0.5
    return 1.0 if lead > 0 else 0.0


class Entrant(NamedTuple):
    id: int
    name: str
    slug: str
    retired: bool = False
    known_rating: float | None = None
    sort_key: str = ""
    # These two are for one ladder: the rating for its game and, if that is go, the known rank.
    start_rating: float | None = None
    start_rank: float | None = None

    @property
    def alphabetical(self) -> str:
        """What to sort by, to list players by name."""
        return self.sort_key or self.name.casefold()


Roster = Mapping[int, Entrant]


class Terms(NamedTuple):
    """What is known of a game besides who won. A system gets the fields that it `reads`."""

    board_size: int = 19
    handicap: int = 0
    moves: int | None = None
    timeout: bool = False
    # The side that had White: "a", "b" or "".
    white: str = ""
    # The points of each set in the score, side A's first. They may disagree with the result.
    sets: tuple[tuple[float, float], ...] = ()

    def mirrored(self) -> "Terms":
        """Return the terms with the sides the other way round."""
        white = {"a": "b", "b": "a"}.get(self.white, "")
        return self._replace(white=white, sets=tuple((b, a) for a, b in self.sets))


PLAIN_TERMS = Terms()


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, scores: Sequence[float]) -> Self:
        wins = len([score for score in scores if score > 0.5])
        draws = scores.count(0.5)
        return cls(wins, draws, len(scores) - wins - draws)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0


@dataclass(frozen=True)
class UndatedResults:
    """Who played whom and how it went, oldest first. That is enough for counting wins.

    The fields are parallel columns, so that a long history costs no object per result. A result's
    index is its *position*. `scores` are side A's. The partners are empty in singles.
    """

    scores: Sequence[float]
    a: Sequence[int]
    b: Sequence[int]
    partner_a: Sequence[int] = ()
    partner_b: Sequence[int] = ()

    def __len__(self) -> int:
        return len(self.scores)

    @property
    def doubles(self) -> bool:
        return bool(self.partner_a)

    @cached_property
    def _seats(self) -> NDArray[np.int64]:
        """A row for each result: A, B, and in doubles their partners."""
        columns = [self.a, self.b]
        if self.doubles:
            columns += [self.partner_a, self.partner_b]
        return np.column_stack([np.asarray(column, np.int64) for column in columns])

    @cached_property
    def _games(self) -> dict[int, int]:
        counts = np.bincount(self._seats.ravel())
        return dict(zip(np.flatnonzero(counts).tolist(), counts[counts > 0].tolist(), strict=True))

    @property
    def players(self) -> KeysView[int]:
        return self._games.keys()

    @cached_property
    def positions(self) -> dict[int, Sequence[int]]:
        """Where each player's results stand, oldest first."""
        # Small integers sort several times faster.
        seats = self._seats.astype(np.min_scalar_type(max(self.players, default=0)))
        in_order = memoryview(np.argsort(seats.ravel(), kind="stable") // seats.shape[1])
        ends = pairwise([0, *accumulate(self._games.values())])
        return {
            player: in_order[start:stop]
            for player, (start, stop) in zip(self.players, ends, strict=True)
        }

    def played_by(self, player: int) -> Sequence[int]:
        return self.positions.get(player, ())

    def sides(self, position: int) -> tuple[Side, Side]:
        a, b = self.a[position], self.b[position]
        if self.partner_a:
            return (a, self.partner_a[position]), (b, self.partner_b[position])
        return (a,), (b,)

    def opponents(self, player: int, position: int) -> Side:
        a, b = self.sides(position)
        return b if player in a else a

    def partners(self, player: int, position: int) -> Side:
        a, b = self.sides(position)
        return tuple(other for other in (a if player in a else b) if other != player)

    def scores_of(self, player: int, positions: Iterable[int]) -> list[float]:
        """The player's own score in each of these results."""
        scores, a, partner = self.scores, self.a, self.partner_a or self.a
        return [
            scores[at] if a[at] == player or partner[at] == player else 1 - scores[at]
            for at in positions
        ]

    @cached_property
    def records(self) -> dict[int, Record]:
        # 0 is a win, 1 a draw and 2 a loss. Odd seats are side B's.
        for_a = 1 - np.sign(np.asarray(self.scores) - 0.5).astype(np.int64)
        outcomes = np.column_stack([for_a, 2 - for_a] * (self._seats.shape[1] // 2))
        size = 3 * (max(self.players, default=0) + 1)
        counts = np.bincount((3 * self._seats + outcomes).ravel(), minlength=size).reshape(-1, 3)
        return {player: Record(*counts[player].tolist()) for player in self.players}

    def opponents_needed(self, player: int, gate: int, span: range) -> int:
        """How many more different opponents the player must face within the span."""
        positions, a, b = self.played_by(player), self.a, self.b
        faced: set[int] = set()
        for at in positions[bisect_left(positions, span.start) : bisect_left(positions, span.stop)]:
            if self.partner_a:
                faced.update(self.opponents(player, at))
            else:
                # Written out, since a board asks this of every player.
                faced.add(b[at] if a[at] == player else a[at])
            if len(faced) >= gate:
                return 0
        return gate - len(faced)


@dataclass(frozen=True, kw_only=True)
class Results(UndatedResults):
    """Results with their ids, days and terms.

    `ordinals` are the club's days, as `date.toordinal` gives them.
    `terms` goes by id, and holds only the results that have any.
    """

    ids: Sequence[int]
    ordinals: Sequence[int]
    terms: Mapping[int, Terms] = field(default_factory=dict)

    @cached_property
    def days(self) -> list[date]:
        """Every result's day. For a few of them, `day` is cheaper."""
        return list(map(cache(date.fromordinal), self.ordinals))

    def all_terms(self) -> Iterable[Terms]:
        return map(self.terms.get, self.ids, repeat(PLAIN_TERMS))

    def terms_at(self, position: int) -> Terms:
        return self.terms.get(self.ids[position], PLAIN_TERMS)

    def day(self, position: int) -> date:
        return date.fromordinal(self.ordinals[position])

    def count_before(self, day: date) -> int:
        return bisect_left(self.ordinals, day.toordinal())

    def count_until(self, day: date) -> int:
        return bisect_right(self.ordinals, day.toordinal())

    def position_of(self, result_id: int, day: date) -> int:
        return self.ids.index(result_id, self.count_before(day))

    def span(self, period: Period) -> range:
        return range(self.count_before(period.first_day), self.count_until(period.last_day))

    def periods(self, kind: PeriodKind) -> Iterator[tuple[Period, range]]:
        """Yield each period that has results, latest first, with its positions."""
        stop = len(self)
        while stop:
            period = kind.containing(self.day(stop - 1))
            start = self.count_before(period.first_day)
            yield period, range(start, stop)
            stop = start

    def within(self, span: range) -> "Results":
        cut = slice(span.start, span.stop)
        return replace(
            self,
            ids=self.ids[cut],
            ordinals=self.ordinals[cut],
            scores=self.scores[cut],
            a=self.a[cut],
            b=self.b[cut],
            partner_a=self.partner_a[cut],
            partner_b=self.partner_b[cut],
        )
