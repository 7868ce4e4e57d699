"""The ranked lists. Each gives its rows a value; `_board` gates, orders and ranks them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from ratings.months import Month
from ratings.replay import Replay, Standing
from ratings.results import Entrant, Outcome, Record, Results, Roster, outcome
from ratings.rules import Rules
from ratings.systems.base import Rating
from ratings.systems.elo import Elo

MOVEMENT_DAYS = 7
FORM_GAMES = 5


@dataclass
class BoardRow:
    player: Entrant
    value: float
    games: int
    needs: int
    results: Results
    standing: Standing | None = None
    rank: int | None = None
    earlier_rank: int | None = None

    @property
    def record(self) -> Record:
        return self.results.records.get(self.player.id, Record())

    @property
    def provisional(self) -> bool:
        return self.value == -inf

    @property
    def form(self) -> list[Outcome]:
        """The latest outcomes, oldest first."""
        latest = self.results.played_by(self.player.id)[-FORM_GAMES:]
        return [outcome(score) for score in self.results.scores_of(self.player.id, latest)]

    @property
    def movement(self) -> int | None:
        """Places gained, or None for a player who was not on the earlier list."""
        return self.earlier_rank - self.rank if self.rank and self.earlier_rank else None


class Board(NamedTuple):
    rows: list[BoardRow]
    unranked: list[BoardRow]

    def row_of(self, player: int) -> BoardRow | None:
        return next((row for row in self.rows + self.unranked if row.player.id == player), None)


class Title(NamedTuple):
    month: Month
    champions: list[Entrant]
    rating: float


def standings(replay: Replay, day: date, *, with_retired: bool = False) -> Board:
    """Current ratings on `day`, with each rank of a week before."""
    board = rated(replay, day, with_retired=with_retired)
    earlier = rated(replay, day - timedelta(MOVEMENT_DAYS), with_retired=with_retired)
    earlier_ranks = {row.player.id: row.rank for row in earlier.rows}
    for row in board.rows:
        row.earlier_rank = earlier_ranks.get(row.player.id)
    return board


def unlisted(replay: Replay, player: Entrant, day: date) -> BoardRow:
    """The row of someone who is off the standings: retired, or yet to play."""
    return _rated_row(replay, player, day, replay.results.count_until(day))


def rated(replay: Replay, day: date, *, with_retired: bool = False) -> Board:
    """Current ratings on `day`."""
    count = replay.results.count_until(day)
    players = _listed(replay.results, replay.roster, with_retired)
    rows = (_rated_row(replay, player, day, count) for player in players)
    return _board(row for row in rows if row.games)


def _rated_row(replay: Replay, player: Entrant, day: date, count: int) -> BoardRow:
    standing = replay.standing(player.id, day, count)
    needs = replay.results.opponents_needed(player.id, replay.system.rules.gate, range(count))
    value = -inf if standing.current is None else standing.current
    return BoardRow(player, value, standing.games, needs, replay.results, standing)


def monthly(replay: Replay, *, with_retired: bool = False) -> Board:
    """The board of a club Elo replay over one month's results. Nothing decays."""
    results, gate = replay.results, replay.system.rules.gate
    rows = []
    for player in _listed(results, replay.roster, with_retired):
        track = replay.tracks[player.id]
        standing = Standing(Rating(track[-1]), track[-1], len(track) - 1, idle_days=0)
        needs = results.opponents_needed(player.id, gate, range(len(results)))
        rows.append(BoardRow(player, track[-1], standing.games, needs, results, standing))
    return _board(rows)


def titles(results: Results, roster: Roster, rules: Rules, before: Month) -> Iterator[Title]:
    """Who topped each earlier Monthly board, latest first. Months that ranked nobody have none."""
    for month, span in results.months():
        if month >= before:
            continue
        tracks = Replay(results.within(span), Elo(rules), roster).tracks
        leaders: list[int] = []
        for player in sorted(tracks, key=lambda player: -tracks[player][-1]):
            if leaders and _level(tracks[player][-1]) != _level(tracks[leaders[0]][-1]):
                break
            if not results.opponents_needed(player, rules.gate, span):
                leaders.append(player)
        if leaders:
            champions = sorted((roster[player] for player in leaders), key=lambda one: one.name)
            yield Title(month, champions, tracks[leaders[0]][-1])


def most_titles(won: Iterable[Title]) -> list[tuple[Entrant, int]]:
    """Champions by their number of titles. Among equals, the latest winner comes first."""
    return Counter(player for title in won for player in title.champions).most_common()


def most_wins(results: Results, roster: Roster, gate: int, *, with_retired: bool = False) -> Board:
    return _counted(results, roster, gate, with_retired, lambda record: record.wins)


def win_rate(results: Results, roster: Roster, gate: int, *, with_retired: bool = False) -> Board:
    return _counted(results, roster, gate, with_retired, lambda record: record.win_rate)


def _counted(
    results: Results,
    roster: Roster,
    gate: int,
    with_retired: bool,
    value: Callable[[Record], float],
) -> Board:
    rows = []
    for player in _listed(results, roster, with_retired):
        record = results.records[player.id]
        needs = results.opponents_needed(player.id, gate, range(len(results)))
        rows.append(BoardRow(player, value(record), record.games, needs, results))
    return _board(rows)


def _listed(results: Results, roster: Roster, with_retired: bool) -> list[Entrant]:
    players = (roster[player] for player in results.players)
    return [player for player in players if with_retired or not player.retired]


def _board(rows: Iterable[BoardRow]) -> Board:
    ordered = sorted(
        rows, key=lambda row: (-_level(row.value), -row.games, row.player.name.casefold())
    )
    ranked = [row for row in ordered if not (row.needs or row.provisional)]
    first_at: dict[float, int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = first_at.setdefault(_level(row.value), place)
    unranked = sorted((row for row in ordered if not row.rank), key=lambda row: row.needs)
    return Board(ranked, unranked)


def _level(value: float) -> float:
    """The same results summed in another order differ in the last bits, and are still a tie."""
    return round(value, 9)
