"""The challenge ladder: an order of rungs, with no rating, gate or decay."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from ratings.boards import MOVEMENT_DAYS, Board, BoardRow
from ratings.results import Entrant, Results, Roster


class Rungs:
    """The order after some results, which must be ranked singles and may be walkovers.

    It is a string with one character for each player, since searching and slicing one is several
    times faster than a list.
    """

    def __init__(self, roster: Roster, hidden: Collection[int] = ()) -> None:
        """The `hidden` hold their rungs like anyone else, and are left out of what is shown."""
        self._players = {chr(number): one for number, one in enumerate(roster.values(), 1)}
        # Each player's character, by their id.
        self._marks = np.zeros(max(roster, default=0) + 1, "U1")
        self._marks[list(roster)] = list(self._players)
        self._hidden = "".join(self._marks[player] for player in hidden)
        seeded = (one for one in roster.values() if one.start_rung is not None)
        opening = sorted(seeded, key=lambda one: (one.start_rung, one.name.casefold()))
        self._order = "".join(self._marks[one.id] for one in opening)
        # The position of the result that last gave the shown list a new top.
        self.top_taken_at: int | None = None

    def play(self, results: Results, span: range) -> None:
        cut = slice(span.start, span.stop)
        scores = np.asarray(results.scores[cut])
        a, b = (self._marks[np.asarray(side[cut], np.int64)] for side in (results.a, results.b))
        winners, losers = np.where(scores < 0.5, (b, a), (a, b))
        self._join(np.column_stack([winners, losers]).ravel().tolist(), span)
        # A draw moves nobody, just as beating oneself would not.
        losers = np.where(scores == 0.5, winners, losers)

        order, hidden, top = self._order, self._hidden, self._top
        for position, winner, loser in zip(span, winners.tolist(), losers.tolist(), strict=True):
            above, _winner, below = order.partition(winner)
            if loser in above:
                order = above.replace(loser, winner + loser, 1) + below
                if (loser == top or loser in hidden) and top != (new := order.lstrip(hidden)[:1]):
                    top, self.top_taken_at = new, position
        self._order = order

    def _join(self, pairs: list[str], span: range) -> None:
        """Add the span's newcomers at the bottom, where nothing moves them until they play."""
        had_top = self._top
        self._order += "".join(one for one in dict.fromkeys(pairs) if one not in self._order)
        if self._top and not had_top:
            self.top_taken_at = span[pairs.index(self._top) // 2]

    @property
    def _top(self) -> str:
        return self._order.lstrip(self._hidden)[:1]

    def shown(self) -> list[Entrant]:
        return [self._players[mark] for mark in self._order if mark not in self._hidden]


class ChallengeLadder(NamedTuple):
    board: Board
    # None if nobody has taken the top since the ladder opened.
    top_since: date | None

    def within_reach(self, player: int, reach: int) -> tuple[list[BoardRow], list[BoardRow]]:
        """Return whom the player may challenge, and who may challenge them.

        Someone who is not on the ladder starts from below its last rung.
        """
        rows = self.board.rows
        place = next((at for at, row in enumerate(rows) if row.player.id == player), len(rows))
        return rows[max(place - reach, 0) : place], rows[place + 1 : place + 1 + reach]


class RungChange(NamedTuple):
    player: Entrant
    # None for someone who has just joined.
    before: int | None
    after: int


def _retired(roster: Roster) -> set[int]:
    return {one.id for one in roster.values() if one.retired}


def _rung_numbers(players: Iterable[Entrant]) -> dict[Entrant, int]:
    return {player: rung for rung, player in enumerate(players, 1)}


def ladder(
    results: Results, roster: Roster, day: date, *, with_retired: bool = False
) -> ChallengeLadder:
    """Return the rungs on `day`, with each player's rung of a week before."""
    rungs = Rungs(roster, () if with_retired else _retired(roster))
    a_week_ago = results.count_until(day - timedelta(MOVEMENT_DAYS))
    rungs.play(results, range(a_week_ago))
    earlier = _rung_numbers(rungs.shown())
    rungs.play(results, range(a_week_ago, results.count_until(day)))
    rows = [
        BoardRow(player, -rung, 0, 0, results, rank=rung, earlier_rank=earlier.get(player))
        for player, rung in _rung_numbers(rungs.shown()).items()
    ]
    taken_at = rungs.top_taken_at
    return ChallengeLadder(Board(rows, []), None if taken_at is None else results.day(taken_at))


def changes(results: Results, roster: Roster, position: int) -> Sequence[RungChange]:
    """Return the rungs that one result changed, from the top down."""
    rungs = Rungs(roster, _retired(roster) - {results.a[position], results.b[position]})
    rungs.play(results, range(position))
    before = _rung_numbers(rungs.shown())
    rungs.play(results, range(position, position + 1))
    after = _rung_numbers(rungs.shown()).items()
    return [
        RungChange(one, before.get(one), rung) for one, rung in after if before.get(one) != rung
    ]
