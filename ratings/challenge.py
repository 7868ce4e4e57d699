"""The challenge ladder: an order of rungs, with no rating, gate or decay."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

import numpy as np

from ratings.boards import MOVEMENT_DAYS, Board, BoardRow
from ratings.results import Entrant, Results, Roster

# A float can hold a place this finely on a ladder of a million players.
_LEAST_ROOM = 2.0**-30


class Rungs:
    """The order after some results, which must be ranked singles and may be walkovers.

    Each player has a place, which is a number that sorts them, and some free room above it. A
    climber takes half of the loser's room, so the players in between need no moving.
    """

    def __init__(self, roster: Roster, hidden: Collection[int] = ()) -> None:
        """The `hidden` hold their rungs like anyone else, and are left out of what is shown."""
        self._roster, self._hidden = roster, hidden
        self._places: dict[int, float] = {}
        self._room: dict[int, float] = {}
        seeded = (player for player in roster.values() if player.start_rung is not None)
        opening = sorted(seeded, key=lambda player: (player.start_rung, player.name.casefold()))
        self._space_out([player.id for player in opening])
        # The position of the result that last gave the shown list a new top.
        self.top_taken_at: int | None = None

    def play(self, results: Results, span: range) -> None:
        cut = slice(span.start, span.stop)
        scores = np.asarray(results.scores[cut])
        a, b = (np.asarray(side[cut], np.int64) for side in (results.a, results.b))
        winners, losers = np.where(scores < 0.5, (b, a), (a, b))
        self._join(np.column_stack([winners, losers]).ravel().tolist(), span)
        # A draw moves nobody, just as beating oneself would not.
        losers = np.where(scores == 0.5, winners, losers)

        places, room, hidden, top = self._places, self._room, self._hidden, self._top
        for position, winner, loser in zip(span, winners.tolist(), losers.tolist(), strict=True):
            if places[winner] > places[loser]:
                room[winner] = room[loser] = half = room[loser] / 2
                places[winner] = place = places[loser] - half
                if top is not None and place < places[top] and winner not in hidden:
                    top, self.top_taken_at = winner, position
                if half < _LEAST_ROOM:
                    self._space_out(self._order)

    def _join(self, pairs: list[int], span: range) -> None:
        """Add the span's newcomers at the bottom, where nothing moves them until they play."""
        had_top = self._top is not None
        self._space_out(dict.fromkeys(self._order + pairs))
        if not had_top and (top := self._top) is not None:
            self.top_taken_at = span[pairs.index(top) // 2]

    def _space_out(self, order: Collection[int]) -> None:
        self._places.update(zip(order, count(0.0)))
        self._room.update(dict.fromkeys(order, 1.0))

    @property
    def _order(self) -> list[int]:
        return sorted(self._places, key=self._places.__getitem__)

    @property
    def _top(self) -> int | None:
        return next((player for player in self._order if player not in self._hidden), None)

    def shown(self) -> list[Entrant]:
        return [self._roster[player] for player in self._order if player not in self._hidden]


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
    return {player.id for player in roster.values() if player.retired}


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
        RungChange(player, before.get(player), rung)
        for player, rung in after
        if before.get(player) != rung
    ]
