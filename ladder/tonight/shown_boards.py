"""A night's boards as the pages show them."""

from collections import Counter
from typing import Any, NamedTuple

from ladder.club import events
from ladder.models.records import Result
from ladder.nights import Board, Night, results_with
from ladder.tonight import scoring
from ratings.results import Entrant, Roster


class ShownBoard(NamedTuple):
    board: Board
    a: list[Entrant]
    b: list[Entrant]
    result: Result | None
    # These sides have met already tonight.
    again: bool
    event_name: str

    @property
    def round(self) -> int:
        return _round_of(self.board)

    @property
    def may_be_undone(self) -> bool:
        return bool(self.result and scoring.may_be_undone(self.result))

    @property
    def score(self) -> float | None:
        """Side A's. A player's report may have the sides the other way round."""
        if not self.result:
            return None
        return (
            self.result.result if self.result.player_a in self.board.a else 1 - self.result.result
        )


def shown_boards(night: Night, roster: Roster) -> tuple[list[ShownBoard], list[ShownBoard]]:
    """Return this round's boards with any still being played, and then the earlier ones."""
    results, met = results_with(frozenset(night.result_ids)), Counter[tuple[Any, ...]]()
    current: list[ShownBoard] = []
    earlier: list[ShownBoard] = []
    # The latest round and its last board, of each event and of the ordinary games.
    latest = {board.event_id: board for board in sorted(night.boards, key=_round_of)}
    names = {number: event.name for number in latest if number and (event := events.by_id(number))}
    for board in night.boards:
        met[board.lineup] += 1
        a, b = ([roster[player] for player in side] for side in (board.a, board.b))
        result = results.get(board.result_id or 0)
        shown = ShownBoard(
            board, a, b, result, met[board.lineup] > 1, names.get(board.event_id, "")
        )
        last = latest[board.event_id]
        # One that was still open when this round was paired stays where the organiser tapped it.
        is_current = (
            _round_of(board) == _round_of(last)
            or not board.result_id
            or board.result_id > last.after_id
        )
        (current if is_current else earlier).append(shown)
    current.sort(key=lambda shown: (shown.round, shown.board.table))
    earlier.sort(key=lambda shown: (shown.board.event_id, -shown.round, shown.board.table))
    return current, earlier


def _round_of(board: Board) -> int:
    return board.event_round or board.round
