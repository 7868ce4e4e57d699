"""Whether the games that a small group has yet to play can be split into full rounds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import chain

# The lower id comes first.
Pair = tuple[int, int]
Round = tuple[Pair, ...]

# The search grows fast, and a larger group doesn't get through in an evening.
MOST_SEARCHED = 10
# Stands for the empty seat. No player has this id.
BYE = -1


def looking_ahead(chosen: Set[Pair], unmet: Set[Pair], cost: Callable[[Pair], float]) -> Set[Pair]:
    """In a small group, return the cheapest round after which everyone can still meet everyone.

    `chosen` is the cheapest of all, and stands if there is no such round.
    """
    players = sorted(chain(*chosen))
    if len(players) > MOST_SEARCHED or (chosen <= unmet and can_finish(unmet - chosen)):
        return chosen
    by_cost = sorted(rounds(players, unmet), key=lambda round_: sum(map(cost, round_)))
    return next(({*round_} for round_ in by_cost if can_finish(unmet - {*round_})), chosen)


def rounds(players: Sequence[int], unmet: Set[Pair]) -> Iterator[Round]:
    """Yield every way to seat all these players, who are in order, with new opponents."""
    if not players:
        yield ()
        return
    first, *others = players
    for opponent in others:
        if (first, opponent) in unmet:
            rest = [player for player in others if player != opponent]
            yield from (((first, opponent), *more) for more in rounds(rest, unmet))


def can_finish(unmet: Set[Pair]) -> bool:
    games_left = Counter(chain(*unmet))
    if len(set(games_left.values())) != 1:
        return not unmet
    # Some round must hold this game, so it may as well be the next.
    game = min(unmet)
    others = sorted(games_left.keys() - game)
    return any(can_finish(unmet - {game, *rest}) for rest in rounds(others, unmet))
