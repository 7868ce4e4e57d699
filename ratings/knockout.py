"""A cup: its draw, and who goes through each round of its bracket."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.events import EventResult
from ratings.results import Entrant, Roster, Side

KNOCKOUT = "knockout"
# An empty place in a draw.
BYE = 0
MOST_ROUNDS = 8


@dataclass
class Tie:
    round: int
    # None until the tie before is settled.
    a: int | None
    b: int | None
    # Oldest first.
    results: list[EventResult] = field(default_factory=list)
    # Who can no longer be caught, going by the results alone.
    winner: int | None = None
    through: int | None = None
    is_named: bool = False

    @property
    def is_played_by_two(self) -> bool:
        return bool(self.a and self.b)

    @property
    def is_open(self) -> bool:
        """Whether it has a game to play. One that is disputed is not played again."""
        is_disputed = any(result.score is None for result in self.results)
        return self.is_played_by_two and not (self.winner or self.is_named or is_disputed)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the one who has played on is not the one whom the results now send through."""
        return self.is_played_by_two and not self.is_named and self.through != self.winner

    def points(self, player: int) -> float:
        return sum(
            result.points if result.a == (player,) else 1 - result.points
            for result in self.results
            if result.points is not None
        )


class Row(NamedTuple):
    player: Entrant
    # None while they are still in it.
    rank: int | None
    # The last that they have reached.
    round: int
    games: int
    wins: int

    @property
    def players(self) -> list[Entrant]:
        return [self.player]

    @property
    def side(self) -> Side:
        return (self.player.id,)


class Bracket(NamedTuple):
    rounds: list[list[Tie]]
    rows: list[Row]
    kind: str = KNOCKOUT

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.rank == 1]


def draw(seeds: Sequence[int]) -> list[int]:
    """Place two or more players, best first. Each two places in turn are a first-round tie."""
    order = [0, 1]
    while len(order) < len(seeds):
        last = 2 * len(order) - 1
        pairs = [(seed, last - seed) for seed in order]
        order = [seed for at, pair in enumerate(pairs) for seed in pair[:: -1 if at % 2 else 1]]
    ties = map(sorted, zip(order[::2], order[1::2], strict=True))
    return [seeds[seed] if seed < len(seeds) else BYE for tie in ties for seed in tie]


def with_player(places: Sequence[int], player: int) -> list[int]:
    """Give a late entrant the last bye. A full draw gets one more round."""
    found = list(places) if BYE in places else [seat for one in places for seat in (one, BYE)]
    found[max(at for at, seat in enumerate(found) if seat == BYE)] = player
    return found


def without_player(places: Sequence[int], player: int) -> list[int]:
    """Leave a bye. A first round that then has no game goes."""
    found = [BYE if seat == player else seat for seat in places]
    while len(found) > 2 and not any(map(all, zip(found[::2], found[1::2], strict=True))):
        found = [a or b for a, b in zip(found[::2], found[1::2], strict=True)]
    return found


def ties(
    places: Sequence[int],
    results: Iterable[EventResult],
    games: int = 1,
    named: Collection[tuple[int, int]] = (),
) -> list[list[Tie]]:
    """Return each round's ties. `named` has a round and a player, who goes through it."""
    between = _by_pair(results)
    opponents = defaultdict(set)
    for one, other in between:
        opponents[one].add(other)
        opponents[other].add(one)
    rounds: list[list[Tie]] = []
    seats: Sequence[int | None] = places
    while len(seats) > 1:
        number = len(rounds) + 1
        rounds.append([Tie(number, *pair) for pair in zip(seats[::2], seats[1::2], strict=True)])
        for at, tie in enumerate(rounds[-1]):
            if tie.a and tie.b:
                tie.results = between.get(frozenset((tie.a, tie.b)), [])
                # The next opponent comes from the part of the draw beside this tie's.
                beside = places[(at ^ 1) * 2**number :][: 2**number]
                played_on = [one for one in (tie.a, tie.b) if opponents[one].intersection(beside)]
                _settle(tie, (tie.a, tie.b), games, named, played_on)
            elif None not in (tie.a, tie.b):
                tie.through = tie.a or tie.b
        seats = [tie.through for tie in rounds[-1]]
    return rounds


def _by_pair(results: Iterable[EventResult]) -> dict[frozenset[int], list[EventResult]]:
    between = defaultdict(list)
    for result in results:
        if result.b:
            between[frozenset(result.a + result.b)].append(result)
    return dict(between)


def _settle(
    tie: Tie,
    players: tuple[int, int],
    games: int,
    named: Collection[tuple[int, int]],
    played_on: list[int],
) -> None:
    behind, ahead = sorted(players, key=tie.points)
    to_come = max(games - sum(result.score is not None for result in tie.results), 0)
    if tie.points(ahead) - tie.points(behind) > to_come:
        tie.winner = ahead
    chosen = [player for player in players if (tie.round, player) in named]
    tie.is_named = bool(chosen)
    if chosen:
        tie.through = chosen[0]
    elif played_on and tie.winner not in played_on:
        tie.through = played_on[0]
    else:
        tie.through = tie.winner


def bracket(rounds: list[list[Tie]], roster: Roster) -> Bracket:
    """Those who are still in come first. Those who go out in one round share a rank."""
    reached = defaultdict(list)
    for tie in (tie for round_ in rounds for tie in round_):
        for player in filter(None, (tie.a, tie.b)):
            reached[player].append(tie)
    rows = []
    for player, own in reached.items():
        last = own[-1]
        rank = None
        if last.through:
            rank = 1 if last.through == player else 2 ** (len(rounds) - last.round) + 1
        decided = [result for tie in own for result in tie.results if result.score is not None]
        games = sum(not result.walkover for result in decided)
        wins = sum(result.points == (result.a == (player,)) for result in decided)
        rows.append(Row(roster[player], rank, last.round, games, wins))
    rows.sort(key=lambda row: (row.rank or 0, -row.round, row.player.alphabetical))
    return Bracket(rounds, rows)


class _Branch(NamedTuple):
    """A player, or a tie and all that led to it."""

    player: int = BYE
    halves: tuple["_Branch", ...] = ()
    height: int = 0

    def places(self, height: int) -> list[int]:
        if not self.halves:
            return [self.player, *[BYE] * (2**height - 1)]
        return [place for half in self.halves for place in half.places(height - 1)]


def draw_behind(results: Sequence[EventResult]) -> list[int]:
    """Return a draw that leads to these results, for a cup that came without one."""
    if all(result.round for result in results):
        results = sorted(results, key=lambda result: result.round)
    branches: dict[int, _Branch] = {}
    beaten: set[int] = set()
    for pair, games in _by_pair(results).items():
        one, other = games[0].a + games[0].b
        tie = Tie(0, one, other, games)
        a, b = (branches.get(player, _Branch(player)) for player in (one, other))
        height = max(a.height, b.height) + 1
        # Two who are out may yet play for third place.
        if a == b or pair <= beaten or height > MOST_ROUNDS:
            continue
        joined = _Branch(halves=(a, b), height=height)
        branches |= dict.fromkeys(filter(None, joined.places(height)), joined)
        beaten -= pair
        beaten |= {player for player in pair if tie.points(player) < len(games) / 2}
    tallest_first = sorted(dict.fromkeys(branches.values()), key=lambda branch: -branch.height)
    places = [place for branch in tallest_first for place in branch.places(branch.height)]
    return places and places + [BYE] * (2 ** (len(places) - 1).bit_length() - len(places))
