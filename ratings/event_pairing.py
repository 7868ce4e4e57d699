"""Pairing one round of an all play all. Nobody meets anyone twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from ratings import all_play_all, pairing
from ratings.all_play_all import BYE, Pair
from ratings.events import Turn

# Each of these outweighs any sum of those before it, and of rounds in the schedule.
GAME_BEHIND, NO_GAME = 10**10, 10**23


@dataclass
class Contender:
    id: int
    rating: float
    turns: Sequence[Turn]

    @cached_property
    def met(self) -> set[int]:
        return set(chain(*(turn.opponent for turn in self.turns)))

    @cached_property
    def entry(self) -> pairing.Attendee:
        """Their colours in this event."""
        colours = [turn.colour for turn in self.turns if turn.was_played and turn.colour]
        return pairing.Attendee(
            self.id, self.rating, whites=sum(colours), run=pairing.run_of(colours)
        )


class Round(NamedTuple):
    # White comes first in each.
    games: list[tuple[int, int]]
    # Who has the bye in a Swiss.
    bye: int | None = None


def _by_colours(first: pairing.Attendee, second: pairing.Attendee) -> tuple[int, int]:
    is_white = pairing.takes_white(first, second) == first
    return (first.id, second.id) if is_white else (second.id, first.id)


def all_play_all_round(present: Sequence[Contender], absent: Sequence[Contender]) -> Round:
    """Follow Berger's schedule. Where absences break it, those with most games left play first."""
    field = {player.id: player for player in (*present, *absent)}
    schedule = _schedule(_seats(field))
    left = {player.id: len(field.keys() - player.met) - 1 for player in present}
    costs = {}
    for a, b in combinations(sorted(left), 2):
        if b not in field[a].met:
            behind = 2 * len(field) - left[a] - left[b]
            costs[a, b] = behind * GAME_BEHIND + schedule[a, b].round
    fewest = min(left.values(), default=0)
    costs |= {(BYE, player): NO_GAME for player in left if left[player] == fewest}
    pairs = _cheapest(sorted(left), costs)
    games = []
    for pair in pairs:
        white, black = (field[player].entry for player in schedule[pair].game)
        is_unfair = white.overdue > 0 or black.overdue < 0
        games.append(_by_colours(white, black) if is_unfair else (white.id, black.id))
    # Everyone sits out as often as everyone else, so it earns nothing.
    return Round(games)


class _Slot(NamedTuple):
    round: int
    game: tuple[int, int]


def _seats(field: Mapping[int, Contender]) -> list[int]:
    """Number the players so that the schedule's first round is the one that they played."""
    opening: dict[int, tuple[int, int]] = {}
    for player in sorted(field):
        turn = next((turn for turn in field[player].turns if turn.round == 1), Turn(1))
        for opponent in field.keys() & turn.opponent:
            if not {player, opponent} & opening.keys():
                game = (opponent, player) if turn.colour < 0 else (player, opponent)
                opening[player] = opening[opponent] = game
    others = sorted(field.keys() - opening.keys())
    empty_seat = [(others.pop(), BYE)] if len(others) % 2 else []
    games = [
        *empty_seat,
        *dict.fromkeys(opening.values()),
        *zip(others[::2], others[1::2], strict=True),
    ]
    return [white for white, _black in games] + [black for _white, black in reversed(games)]


def _schedule(seats: Sequence[int]) -> dict[Pair, _Slot]:
    """Return Berger's table, in which the last seat stays while the others move round."""
    last, slots = len(seats) - 1, {}
    for low, high in combinations(range(len(seats)), 2):
        if high == last:
            round_, low_is_white = 2 * low % last, 2 * low < last
        else:
            round_, low_is_white = (low + high) % last, (low + high) % 2 == 1
        game = (seats[low], seats[high]) if low_is_white else (seats[high], seats[low])
        slots[_pair(*game)] = _Slot(round_, game)
    return slots


def _pair(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


def _cheapest(players: list[int], costs: Mapping[Pair, int]) -> list[Pair]:
    """Return as many games as the pairs with costs allow."""
    seats = [BYE, *players] if len(players) % 2 else players
    nodes = {player: node for node, player in enumerate(seats)}
    allowed = {pair: cost for pair, cost in costs.items() if pair[0] in nodes}
    edges = {(nodes[a], nodes[b]): cost for (a, b), cost in allowed.items()}
    chosen = {(seats[a], seats[b]) for a, b in pairing.match(edges, len(seats))}
    if 2 * len(chosen) == len(seats):
        chosen = {*all_play_all.looking_ahead(chosen, allowed.keys(), allowed.__getitem__)}
    return sorted(pair for pair in chosen if BYE not in pair)
