"""Random events, ranked by us and by FIDE's own program."""

from functools import partial
from itertools import combinations, permutations
from random import Random

import pytest
from gacrux.tiebreakchecker import tiebreakchecker

from ratings.events import ALL_PLAY_ALL, SWISS, SWISS_TIE_BREAKS, EventResult, table, with_rounds
from ratings.results import Entrant
from tests.ratings import fide

ROSTER = {number: Entrant(number, str(number), str(number)) for number in range(1, 20)}
CODES = {"buchholz_cut": "BH/C1", "buchholz": "BH", "sonneborn_berger": "SB"}


def game(chance, round_, white, black):
    walkover = chance.random() < 0.08
    score = chance.choice([1, 0] if walkover else [1, 1, 0.5, 0, 0])
    return EventResult(round_, (white,), (black,), score, walkover, "a")


def random_swiss(chance):
    """The pairs are drawn by lot, so some meet twice. Every round keeps a game, and so counts."""
    players, results = list(range(1, chance.randint(7, 14))), []
    for round_ in range(1, chance.randint(4, 7)):
        chance.shuffle(players)
        if round_ > 1 and len(players) > 5 and chance.random() < 0.2:
            players.pop()
        free = players.copy()
        if chance.random() < 0.4:
            results.append(EventResult(round_, (free.pop(),), (), chance.choice([0, 0.5, 1])))
        if len(free) % 2:
            results.append(EventResult(round_, (free.pop(),), (), 1))
        while free:
            results.append(game(chance, round_, free.pop(), free.pop()))
    # One game after the first round is never played.
    results.pop(chance.choice([n for n, result in enumerate(results) if result.round > 1]))
    return results


def with_a_tie_for_article_6_3(chance, make):
    """Draw until one of three or more tied players has beaten the others. Few events have that."""
    while True:
        results = make(chance)
        rows = table(results, ROSTER).rows
        for row in rows:
            tied = {other.side for other in rows if other.points == row.points} - {row.side}
            beaten = {turn.opponent for turn in row.turns if turn.points == 1}
            if len(tied) > 1 and tied <= beaten:
                return results


def events(name, make):
    chance = Random(name)
    yield from (make(chance) for _ in range(20))
    yield from (with_a_tie_for_article_6_3(chance, make) for _ in range(20))


def random_all_play_all(chance, unplayed=0):
    size = chance.randint(5, 8)
    pairs = list(combinations(range(1, size + 1), 2))
    pairs = chance.sample(pairs, len(pairs) - unplayed)
    results = with_rounds([game(chance, 0, *pair) for pair in pairs])
    busy = {side for result in results if result.round == 1 for side in result.sides}
    idle = {(player,) for player in range(1, size + 1)} - busy
    return [*results, *(EventResult(1, side, (), 0) for side in idle)]


def theirs(results, system, *codes):
    """Return each player's rank, and then their value of each code."""
    reply = fide.ask(tiebreakchecker, results, system, "-t", *codes)
    return {
        row["cid"]: [row["rank"], *map(float, row["tiebreakScore"])] for row in reply["competitors"]
    }


def ours(found):
    return {
        row.side[0]: [row.rank, row.points, *(getattr(row, name) for name in found.tie_breaks)]
        for row in found.rows
    }


def without_direct_encounter(rows):
    """Its value is a place within the tie, which we don't show."""
    return {player: [*row[:2], *row[3:]] for player, row in rows.items()}


@pytest.mark.parametrize("order", list(permutations(SWISS_TIE_BREAKS)))
def test_a_swiss_is_ranked_as_fide_ranks_it(order):
    for results in events(str(order), random_swiss):
        expected = theirs(results, "--swiss", "PTS", "DE", *map(CODES.get, order))
        assert ours(table(results, ROSTER, SWISS, order)) == without_direct_encounter(expected)


def test_an_all_play_all_is_ranked_as_fide_ranks_it():
    for results in events("finished", random_all_play_all):
        expected = theirs(results, "--pre-determined", "PTS", "DE", "SB", "WIN")
        assert ours(table(results, ROSTER)) == without_direct_encounter(expected)


def test_an_unfinished_all_play_all_has_fides_sums_and_article_6_3():
    for results in events("unfinished", partial(random_all_play_all, unplayed=4)):
        sums = theirs(results, "--pre-determined", "PTS", "SB", "WIN")
        # gacrux applies 6.3 only to a Swiss. "/P" counts walkovers, as an all play all does.
        direct = theirs(results, "--swiss", "PTS", "DE/P")
        keys = {player: (-direct[player][0], *sums[player][2:]) for player in sums}
        expected = {
            player: [1 + sum(other > key for other in keys.values()), *sums[player][1:]]
            for player, key in keys.items()
        }
        assert ours(table(results, ROSTER, ALL_PLAY_ALL)) == expected
