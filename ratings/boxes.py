"""A cycle of a box league: each box's table, who moves, and the boxes that follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from ratings.events import EventResult
from ratings.results import Entrant, Roster, Side

BOXES = "boxes"
UP, DOWN = "up", "down"
LEVEL, WALKOVER = "level", "walkover"
PLAYED_TO_GO_UP = 2
# Where either box has no more players than this, only one goes each way.
SMALL_BOX = 4

# The winner's and the loser's points, by a score such as "3-1", and for `LEVEL` and `WALKOVER`.
Points = Mapping[str, Sequence[float]]


class Turn(NamedTuple):
    """One player's part in a match."""

    result: EventResult
    # None while it is disputed.
    outcome: float | None
    sets: tuple[int, int] = (0, 0)
    points: float = 0


@dataclass
class Row:
    player: Entrant
    box: int
    has_left: bool
    # By opponent.
    turns: dict[int, list[Turn]] = field(default_factory=lambda: defaultdict(list))
    points: float = 0
    # A walkover is a win, and no game.
    games: int = 0
    wins: int = 0
    sets_won: int = 0
    sets_lost: int = 0
    rank: int = 0
    moves: str = ""

    @property
    def players(self) -> list[Entrant]:
        return [self.player]

    @property
    def side(self) -> Side:
        return (self.player.id,)

    def add(self, opponent: int, turn: Turn) -> None:
        self.turns[opponent].append(turn)
        self.points += turn.points
        self.games += turn.outcome is not None and not turn.result.walkover
        self.wins += turn.outcome == 1
        self.sets_won += turn.sets[0]
        self.sets_lost += turn.sets[1]


class BoxTables(NamedTuple):
    # From the top down, each in finishing order.
    boxes: list[list[Row]]
    kind: str = BOXES

    @property
    def rows(self) -> list[Row]:
        return [row for box in self.boxes for row in box]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows[:1] if row.points]

    @property
    def moves(self) -> dict[int, str]:
        return {row.player.id: row.moves for row in self.rows if row.moves}


def scores(sets_to_win: int) -> list[tuple[int, int]]:
    """Return each score that has a winner: the finished ones, and then the unfinished."""
    return [(won, lost) for won in range(sets_to_win, 0, -1) for lost in range(won)]


def usual_points(sets_to_win: int) -> dict[str, Sequence[float]]:
    by_score = {f"{won}-{lost}": [5, 1 + lost] for won, lost in scores(sets_to_win)}
    return {**by_score, LEVEL: [3, 3], WALKOVER: [5, 0]}


def draft(players: Sequence[int], size: int) -> list[list[int]]:
    """Cut a list, best first, into boxes as near this size as can be. The larger are on top."""
    count = max(int(len(players) / size + 0.5), 1)
    smaller, left_over = divmod(len(players), count)
    ends = accumulate((smaller + (box < left_over) for box in range(count)), initial=0)
    return [list(players[start:end]) for start, end in pairwise(ends)]


def with_everyone(
    boxes: Sequence[Sequence[int]], results: Iterable[EventResult], struck_out: Collection[int] = ()
) -> list[list[int]]:
    """Give a box to those who have a result and none, by whom they have played."""
    found = [list(box) for box in boxes]
    box_of = {player: number for number, box in enumerate(found) for player in box}
    for result in results:
        pair = result.a + result.b
        if not result.b or any(player in struck_out for player in pair):
            continue
        for player in pair:
            if player not in box_of:
                box_of[player] = len(found)
                found.append([player])
        upper, lower = sorted(box_of[player] for player in pair)
        # Boxes that were drawn up are never joined.
        if upper != lower and lower >= len(boxes):
            box_of |= dict.fromkeys(found[lower], upper)
            found[upper], found[lower] = found[upper] + found[lower], []
    return found[: len(boxes)] + [box for box in found[len(boxes) :] if box]


def tables(
    boxes: Sequence[Sequence[int]],
    results: Iterable[EventResult],
    roster: Roster,
    sets_to_win: int,
    points: Points | None = None,
    left: Collection[int] = (),
) -> BoxTables:
    """Only matches within a box count. An empty box keeps its number."""
    points = {**usual_points(sets_to_win), **(points or {})}
    drawn = [
        [Row(roster[player], number, player in left) for player in box]
        for number, box in enumerate(boxes, 1)
    ]
    rows = {row.side: row for box in drawn for row in box}
    for result in results:
        a, b = rows.get(result.a), rows.get(result.b)
        if a and b and a.box == b.box:
            for_a, for_b = _turns(result, sets_to_win, points)
            a.add(b.player.id, for_a)
            b.add(a.player.id, for_b)
    ranked = [_ranked(box) for box in drawn]
    for upper, lower in pairwise(ranked):
        _mark_moves(upper, lower)
    return BoxTables([box for box in ranked if box])


def next_cycle(ended: BoxTables) -> list[list[int]]:
    """In each box: those who came down, those who stayed, and those who came up."""
    boxes = defaultdict(list)
    for row in ended.rows:
        if not row.has_left:
            boxes[row.box + {UP: -1, DOWN: 1}.get(row.moves, 0)].append(row.player.id)
    return [boxes[number] for number in sorted(boxes)]


def _turns(result: EventResult, sets_to_win: int, points: Points) -> tuple[Turn, Turn]:
    outcome = result.points
    if outcome is None:
        return Turn(result, None), Turn(result, None)
    won, lost = sorted(result.sets, reverse=True) if result.sets and sets_to_win > 1 else (0, 0)
    if outcome == 0.5:
        level = Turn(result, outcome, (won, lost), points[LEVEL][0])
        return level, level
    if result.walkover or not won:
        won, lost = sets_to_win, 0
    # A longer match than the league plays has the points of its closest score.
    score = f"{min(won, sets_to_win)}-{min(lost, sets_to_win - 1)}"
    for_winner, for_loser = points[WALKOVER if result.walkover else score]
    winner = Turn(result, 1, (won, lost), for_winner)
    loser = Turn(result, 0, (lost, won), for_loser)
    return (winner, loser) if outcome else (loser, winner)


def _ranked(box: list[Row]) -> list[Row]:
    def merit(row: Row) -> tuple[float, float, int, int]:
        tied = (other.player.id for other in box if other.points == row.points)
        among_them = sum(turn.points for other in tied for turn in row.turns.get(other, ()))
        return row.points, among_them, row.wins, row.sets_won - row.sets_lost

    # The sort is stable, so the last word is the order in which the box was drawn up.
    ranked = sorted(box, key=merit, reverse=True)
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    return ranked


def _mark_moves(upper: list[Row], lower: list[Row]) -> None:
    """One who has played too little stays, and their place goes to nobody below them."""
    upper, lower = ([row for row in box if not row.has_left] for box in (upper, lower))
    places = 1 if min(len(upper), len(lower)) <= SMALL_BOX else 2
    risers = [row for row in lower[:places] if row.games >= PLAYED_TO_GO_UP]
    fallers = [row for row in reversed(upper) if not row.moves]
    for riser, faller in zip(risers, fallers, strict=False):
        riser.moves, faller.moves = UP, DOWN
