"""Who plays whom in one round: the pairings of the least total cost, found by weighted matching."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, product, takewhile
from typing import NamedTuple
from zlib import crc32

from ratings import all_play_all
from ratings.all_play_all import BYE
from ratings.results import Side

Pair = frozenset[int]
Game = tuple[Side, Side]

# A game costs the square of its rating gap. Each of these costs, or saves, as much as such a gap.
RECENT_REPEAT, OPENS_GATE, SAME_COLOUR_DUE, SAME_COLOUR_OVERDUE = 250**2, 150**2, 80**2, 600**2
RECENT_DAYS = 28
# Each of these outweighs any sum of those before it.
THIRD_IN_A_ROW, REPEAT_TONIGHT, SAT_OUT_BEFORE, STILL_WAITING = 10**10, 10**13, 10**17, 10**21


class Attendee(NamedTuple):
    """One free player, as the pairing needs them."""

    id: int
    rating: float
    # How often they have been left out tonight, in all and in a row up to now.
    sat_out: int = 0
    waited: int = 0
    # Games with White, less games with Black: in all, and in a row up to now.
    whites: int = 0
    run: int = 0
    # Whom they have faced, if they are not yet through the gate.
    faced: frozenset[int] | None = None

    @property
    def forced(self) -> int:
        """1 after two Whites in a row, -1 after two Blacks, and otherwise 0."""
        return (self.run > 1) - (self.run < -1)

    @property
    def overdue(self) -> int:
        """The same, for two more of one colour than of the other."""
        return self.forced or (self.whites > 1) - (self.whites < -1)


@dataclass
class Meetings:
    """Who has met whom, as opponents or else as partners."""

    tonight: Counter[Pair] = field(default_factory=Counter)
    days_ago: Mapping[Pair, int] = field(default_factory=dict)

    def cost(self, first: int, second: int) -> float:
        pair = frozenset((first, second))
        recency = max(1 - self.days_ago.get(pair, RECENT_DAYS) / RECENT_DAYS, 0)
        return self.tonight[pair] * REPEAT_TONIGHT + recency * RECENT_REPEAT


def match(costs: Mapping[tuple[int, int], int], size: int) -> list[tuple[int, int]]:
    """Pair up as many of nodes 0 to size - 1 as have costs, at the least total cost."""
    # Imported here, since only a club night needs it.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    highest = max(costs.values(), default=0) + 1
    # The low bits settle ties, so that the library's own order decides nothing.
    graph.add_edges_from(
        [
            (a, b, ((highest - cost) << 32) + (crc32(b"%d %d" % (a, b)) >> 10))
            for (a, b), cost in costs.items()
        ]
    )
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def _pairs(
    entries: Sequence[Attendee], count: int, cost: Callable[[Attendee, Attendee], float]
) -> list[tuple[Attendee, Attendee]]:
    """Make this many pairs. Each player who is left over is matched with an empty seat."""
    players, size = sorted(entries), 2 * (len(entries) - count)
    costs = {
        (a, b): round(cost(players[a], players[b])) for a, b in combinations(range(len(players)), 2)
    }
    for (a, player), seat in product(enumerate(players), range(len(players), size)):
        costs[a, seat] = player.waited * STILL_WAITING + player.sat_out * SAT_OUT_BEFORE
    return [(players[a], players[b]) for a, b in match(costs, size) if b < len(players)]


def _gate_saving(first: Attendee, second: Attendee) -> int:
    saving = 0
    for player, opponent in ((first, second), (second, first)):
        if player.faced is not None and opponent.id not in player.faced:
            saving += OPENS_GATE
    return saving


def _colour_cost(first: Attendee, second: Attendee) -> int:
    """Two players who are both due the same colour can't both have it."""
    if first.forced and first.forced == second.forced:
        return THIRD_IN_A_ROW
    if first.overdue and first.overdue == second.overdue:
        return SAME_COLOUR_OVERDUE
    return SAME_COLOUR_DUE if first.whites * second.whites > 0 else 0


def _total_rating(pair: tuple[Attendee, Attendee]) -> float:
    first, second = pair
    return first.rating + second.rating


def _looking_ahead(
    entries: Sequence[Attendee],
    pairs: list[tuple[Attendee, Attendee]],
    opponents: Meetings,
    cost: Callable[[Attendee, Attendee], float],
) -> list[tuple[Attendee, Attendee]]:
    players = {entry.id: entry for entry in entries}
    unmet = {
        pair for pair in combinations(sorted(players), 2) if not opponents.tonight[frozenset(pair)]
    }
    if len(entries) % 2:
        unmet |= {(BYE, entry.id) for entry in entries if not entry.sat_out}
    chosen = {(first.id, second.id) for first, second in pairs}
    chosen |= {(BYE, player) for player in players.keys() - set(chain(*chosen))}

    def cost_of(pair: all_play_all.Pair) -> float:
        return 0 if BYE in pair else cost(*(players[player] for player in pair))

    round_ = all_play_all.looking_ahead(chosen, unmet, cost_of)
    return [(players[a], players[b]) for a, b in sorted(round_) if a != BYE]


def singles(entries: Sequence[Attendee], opponents: Meetings, tables: int) -> list[Game]:
    """Return at most `tables` games, the strongest first."""

    def cost(first: Attendee, second: Attendee) -> float:
        gap = (first.rating - second.rating) ** 2
        return (
            gap
            + opponents.cost(first.id, second.id)
            + _colour_cost(first, second)
            - _gate_saving(first, second)
        )

    pairs = _pairs(entries, min(len(entries) // 2, tables), cost)
    if len(pairs) == len(entries) // 2:
        pairs = _looking_ahead(entries, pairs, opponents, cost)
    pairs.sort(key=_total_rating, reverse=True)
    return [((first.id,), (second.id,)) for first, second in pairs]


def doubles(
    entries: Sequence[Attendee], opponents: Meetings, partners: Meetings, tables: int
) -> list[Game]:
    """Make teams of even strength with new partners, and then set the teams against each other."""
    mean = sum(entry.rating for entry in entries) / max(len(entries), 1)

    def team_cost(first: Attendee, second: Attendee) -> float:
        return ((first.rating + second.rating) / 2 - mean) ** 2 + partners.cost(first.id, second.id)

    teams = _pairs(entries, 2 * min(len(entries) // 4, tables), team_cost)

    def game_cost(a: tuple[Attendee, Attendee], b: tuple[Attendee, Attendee]) -> int:
        (a1, a2), (b1, b2) = a, b
        gap = (a1.rating + a2.rating - b1.rating - b2.rating) / 2
        # Some opponents must meet again, so that costs far less than a repeated partner.
        again = (
            opponents.tonight[frozenset((first.id, second.id))] for first, second in product(a, b)
        )
        saved = (_gate_saving(first, second) for first, second in product(a, b))
        return round(gap**2 + (sum(again) * RECENT_REPEAT - sum(saved)) / 16)

    costs = {(a, b): game_cost(teams[a], teams[b]) for a, b in combinations(range(len(teams)), 2)}
    ids = [(first.id, second.id) for first, second in teams]
    return [(ids[a], ids[b]) for a, b in match(costs, len(teams))]


def takes_white(first: Attendee, second: Attendee) -> Attendee:
    """No colour comes three times running. Then White goes to whoever has had it less."""
    return min(
        first,
        second,
        key=lambda player: (player.forced, player.whites, player.run, player.rating, player.id),
    )


def run_of(colours: Sequence[int]) -> int:
    """Return the run at the end of these colours, which are 1 for White and -1 for Black."""
    return sum(takewhile(lambda colour: colour == colours[-1], reversed(colours)))
