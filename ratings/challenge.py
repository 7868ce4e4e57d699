"""The challenge ladder: an order of rungs, with no rating, gate or decay."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ratings.boards import MOVEMENT_DAYS, Board, BoardRow
from ratings.results import Entrant, Results, Roster


class Rungs:
    """The order after some results, which must be ranked singles and may be walkovers.

    It is a string with one character for each player, since searching and slicing one is several
    times faster than a list.
    """

    def __init__(self, roster: Roster, hidden: Collection[int] = ()) -> None:
        """The `hidden` hold their rungs like anyone else, and are left out of what is shown."""
        self._marks = {player: chr(number) for number, player in enumerate(roster)}
        self._players = list(roster.values())
        self._hidden = "".join(self._marks[player] for player in hidden)
        seeded = (one for one in roster.values() if one.start_rung is not None)
        opening = sorted(seeded, key=lambda one: (one.start_rung, one.name.casefold()))
        self._order = "".join(self._marks[one.id] for one in opening)
        # The position of the result that last gave the shown list a new top.
        self.top_taken_at: int | None = None

    def play(self, results: Results, span: range) -> None:
        marks, order, hidden = self._marks, self._order, self._hidden
        top = order.lstrip(hidden)[:1]
        columns = (
            column[span.start : span.stop] for column in (results.a, results.b, results.scores)
        )
        for position, a, b, score in zip(span, *columns, strict=True):
            winner, loser = (marks[b], marks[a]) if score < 0.5 else (marks[a], marks[b])
            won_from, lost_at = order.find(winner), order.find(loser)
            if 0 <= won_from < lost_at:
                continue
            if won_from < 0:
                won_from, order = len(order), order + winner
            if lost_at < 0:
                lost_at, order = len(order), order + loser
            if score != 0.5 and won_from > lost_at:
                order = order[:lost_at] + winner + order[lost_at:won_from] + order[won_from + 1 :]
            if min(won_from, lost_at) <= len(hidden) and top != (new := order.lstrip(hidden)[:1]):
                top, self.top_taken_at = new, position
        self._order = order

    def shown(self) -> list[Entrant]:
        return [self._players[ord(mark)] for mark in self._order if mark not in self._hidden]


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
