"""A night's boards as the pages show them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ladder.club.plans import Plan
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
    is_of_another_round: bool
    # Its event's name, if that is not the night's.
    other_event: str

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


def shown_boards(
    night: Night, roster: Roster, all_plans: Iterable[Plan] = ()
) -> tuple[list[ShownBoard], list[ShownBoard]]:
    """Return this round's boards with any still being played, and then the earlier ones."""
    results, met = results_with(frozenset(night.result_ids)), Counter[tuple[Any, ...]]()
    current: list[ShownBoard] = []
    earlier: list[ShownBoard] = []
    others = {plan.id: plan.name for plan in all_plans if plan.id != night.plan_id}
    for board in night.boards:
        met[board.lineup] += 1
        a, b = ([roster[player] for player in side] for side in (board.a, board.b))
        result = results.get(board.result_id or 0)
        is_of_another_round = (
            board.event_round != night.event_round
            if board.plan_id
            else board.round != night.round and not result
        )
        shown = ShownBoard(
            board,
            a,
            b,
            result,
            met[board.lineup] > 1,
            is_of_another_round,
            others.get(board.plan_id, ""),
        )
        # One that was still open when this round was paired stays where the organiser tapped it.
        is_current = (
            board.round == night.round
            or not board.result_id
            or board.result_id > night.boards[-1].after_id
        )
        (current if is_current else earlier).append(shown)
    return sorted(current, key=lambda shown: (shown.board.round, shown.board.table)), sorted(
        earlier, key=lambda shown: (-shown.board.round, shown.board.table)
    )
