"""An event's table: points, and tie-breaks as FIDE's regulations of March 2026 (C.07) have them.

The comments name their articles.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, count, groupby
from statistics import fmean
from typing import NamedTuple

from ratings.results import Entrant, Roster, Side, outcome

SWISS, ALL_PLAY_ALL = "swiss", "all-play-all"
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
# The names of the fields of `Row` that settle a tie after the games between the tied, in order.
ALL_PLAY_ALL_TIE_BREAKS = ("sonneborn_berger", "wins")
SWISS_TIE_BREAKS = ("buchholz_cut", "buchholz", "sonneborn_berger")


class EventResult(NamedTuple):
    # 0 where nobody has said which. See `with_rounds`.
    round: int
    a: Side
    # Empty in a bye.
    b: Side
    # Side A's. None while the game is postponed or disputed.
    score: float | None
    walkover: bool = False
    # The side that had White: "a", "b" or "".
    white: str = ""
    # A postponed game has neither of these.
    id: int | None = None
    day: date | None = None
    # Those that each side won, if the score says.
    sets: tuple[int, int] | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.a, self.b) if self.b else (self.a,)

    @property
    def points(self) -> float | None:
        """Side A's. A narrow win is a whole point."""
        return None if self.score is None else _POINTS[outcome(self.score)]


class Turn(NamedTuple):
    """One side's part in a result. A round that it missed is like a bye worth nothing."""

    round: int
    opponent: Side = ()
    points: float = 0
    walkover: bool = False
    # 1 for White, -1 for Black, and otherwise 0.
    colour: int = 0
    result_id: int | None = None

    @property
    def was_played(self) -> bool:
        return bool(self.opponent) and not self.walkover

    @property
    def was_given_up(self) -> bool:
        """Whether it is a voluntary unplayed round (16.1.2): a lost walkover, or a lesser bye."""
        return not self.was_played and self.points < 1


@dataclass
class Row:
    side: Side
    players: list[Entrant]
    # Only the rounds with a result, in order.
    turns: list[Turn] = field(default_factory=list)
    rank: int = 0
    buchholz: float = 0
    buchholz_cut: float = 0
    sonneborn_berger: float = 0

    @property
    def points(self) -> float:
        return sum(turn.points for turn in self.turns)

    @property
    def games(self) -> int:
        return sum(turn.was_played for turn in self.turns)

    @property
    def wins(self) -> int:
        return sum(bool(turn.opponent) and turn.points == 1 for turn in self.turns)


class Table(NamedTuple):
    rows: list[Row]
    # Every result with its round, in the order of rounds. Those that don't count yet are here too.
    results: list[EventResult]
    # The rounds that count, in order: those in which a game has a result.
    round_numbers: list[int]
    everyone_has_met: bool
    kind: str
    tie_breaks: tuple[str, ...]

    @property
    def rounds(self) -> int:
        return len(self.round_numbers)

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.rank == 1]


def table(
    results: Sequence[EventResult], roster: Roster, kind: str = "", tie_breaks: Sequence[str] = ()
) -> Table:
    """Rank the sides of these results, which are oldest first.

    With no `kind`, it is an all play all if everyone has met everyone, and otherwise a Swiss.
    `tie_breaks` is the organiser's order of `SWISS_TIE_BREAKS`, which an all play all ignores.
    """
    numbered = with_rounds(results)
    decided = [result for result in numbered if result.score is not None]
    rounds = {result.round for result in decided if result.b}
    counted = [result for result in decided if result.round in rounds]
    rows = {
        side: Row(side, [roster[player] for player in side], turns)
        for side, turns in turns_by_side(counted).items()
    }
    everyone_has_met = len(rows) > 1 and all(
        len({turn.opponent for turn in row.turns} - {()}) == len(rows) - 1 for row in rows.values()
    )
    if not kind:
        kind = ALL_PLAY_ALL if everyone_has_met else SWISS
    if kind == ALL_PLAY_ALL:
        tie_breaks = ALL_PLAY_ALL_TIE_BREAKS
        _weigh_all_play_all(rows)
    else:
        tie_breaks = tie_breaks or SWISS_TIE_BREAKS
        _weigh_swiss(rows, rounds)
    found = Table([], numbered, sorted(rounds), everyone_has_met, kind, tuple(tie_breaks))
    for tied in _ranked(list(rows.values()), found):
        rank = len(found.rows) + 1
        for row in sorted(tied, key=lambda row: (-row.games, row.players[0].alphabetical)):
            row.rank = rank
            found.rows.append(row)
    return found


def with_rounds(results: Sequence[EventResult]) -> list[EventResult]:
    """Sort by round. One with none gets a round that its sides have free, that day's if it can."""
    taken: dict[Side, set[int]] = defaultdict(set)
    rounds_on: dict[date | None, set[int]] = defaultdict(set)
    numbered = []
    for result in sorted(results, key=lambda result: not result.round):
        if not result.round:
            busy = taken[result.a] | taken[result.b]
            candidates = chain(sorted(rounds_on[result.day]), count(1))
            result = result._replace(
                round=next(number for number in candidates if number not in busy)
            )
        for side in result.sides:
            taken[side].add(result.round)
        rounds_on[result.day].add(result.round)
        numbered.append(result)
    return sorted(numbered, key=lambda result: result.round)


def turns_by_side(results: Iterable[EventResult]) -> dict[Side, list[Turn]]:
    """An undecided game is taken for a draw, which is how the next round is paired."""
    turns: dict[Side, list[Turn]] = defaultdict(list)
    for result in results:
        points = 0.5 if result.points is None else result.points
        colour = {"a": 1, "b": -1}.get(result.white, 0)
        turn = Turn(result.round, result.b, points, result.walkover, colour, result.id)
        turns[result.a].append(turn)
        if result.b:
            turns[result.b].append(
                turn._replace(opponent=result.a, points=1 - points, colour=-colour)
            )
    return turns


def _weigh_all_play_all(rows: dict[Side, Row]) -> None:
    """Walkovers count as games here (15.2), and a round off is no unplayed round."""
    points = {side: row.points for side, row in rows.items()}
    for row in rows.values():
        games = (turn for turn in row.turns if turn.opponent)
        row.sonneborn_berger = sum(turn.points * points[turn.opponent] for turn in games)


def _weigh_swiss(rows: dict[Side, Row], rounds: set[int]) -> None:
    every_round = {side: _with_missed_rounds(row.turns, rounds) for side, row in rows.items()}
    adjusted = {side: _adjusted_score(turns) for side, turns in every_round.items()}
    for side, row in rows.items():
        own, turns, worths = row.points, every_round[side], []
        for turn in turns:
            if turn.was_played:
                worths.append(adjusted[turn.opponent])
            else:
                # The opponent is a dummy with the side's own score, up to a limit (16.4).
                limit = adjusted[turn.opponent] if turn.opponent else len(rounds) / 2
                worths.append(min(own, limit))
        weighed = list(zip(turns, worths, strict=True))
        given_up = [worth for turn, worth in weighed if turn.was_given_up]
        row.buchholz = sum(worths)
        # A round that was given up is the first to be cut (16.5).
        row.buchholz_cut = row.buchholz - min(given_up or worths)
        row.sonneborn_berger = sum(turn.points * worth for turn, worth in weighed)


def _with_missed_rounds(turns: list[Turn], rounds: set[int]) -> list[Turn]:
    missed = rounds - {turn.round for turn in turns}
    return sorted([*turns, *map(Turn, missed)], key=lambda turn: turn.round)


def _adjusted_score(turns: list[Turn]) -> float:
    """Return what a side is worth to its opponents. Rounds after it withdrew are draws (16.3)."""
    last_taken = max((turn.round for turn in turns if not turn.was_given_up), default=0)
    return sum(
        0.5 if turn.round > last_taken and not turn.opponent else turn.points for turn in turns
    )


def _ranked(rows: list[Row], found: Table) -> list[list[Row]]:
    """Return the groups that stay tied, best first."""
    return [
        still_tied
        for level in _split(rows, lambda row: (row.points,))
        for tied in _by_their_games(level, with_walkovers=found.kind == ALL_PLAY_ALL)
        for still_tied in _split(
            tied, lambda row: tuple(getattr(row, name) for name in found.tie_breaks)
        )
    ]


def _by_their_games(tied: list[Row], *, with_walkovers: bool) -> list[list[Row]]:
    """Split a tie by its own games, and then any tie that this leaves (6)."""
    sides, totals, missing = {row.side for row in tied}, {}, {}
    for row in tied:
        against = defaultdict(list)
        for turn in row.turns:
            if turn.opponent in sides and (turn.was_played or with_walkovers):
                against[turn.opponent].append(turn.points)
        # Several games between two count as their average (6.1.2).
        totals[row.side] = sum(map(fmean, against.values()))
        missing[row.side] = len(tied) - 1 - len(against)
    if any(missing.values()):
        groups = _out_of_reach(tied, totals, missing)
    else:
        groups = _split(tied, lambda row: (round(totals[row.side], 9),))
    if len(groups) == 1:
        return groups
    return [
        part for group in groups for part in _by_their_games(group, with_walkovers=with_walkovers)
    ]


def _out_of_reach(
    tied: list[Row], totals: dict[Side, float], missing: dict[Side, int]
) -> list[list[Row]]:
    """Take each from the top who would be alone there whatever the missing games gave (6.3)."""
    rest = sorted(tied, key=lambda row: totals[row.side], reverse=True)
    placed = []
    while len(rest) > 1:
        within_reach = max(totals[row.side] + missing[row.side] for row in rest[1:])
        if round(totals[rest[0].side] - within_reach, 9) <= 0:
            break
        placed.append([rest.pop(0)])
    return [*placed, rest]


def _split(rows: list[Row], values: Callable[[Row], tuple[float, ...]]) -> list[list[Row]]:
    return [list(group) for _key, group in groupby(sorted(rows, key=values, reverse=True), values)]
