"""Whole events, paired round by round with seeded results and absences."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from ratings.event_pairing import Contender, all_play_all_round
from ratings.events import EventResult, turns_by_side

SIZES = (5, 6, 7, 8, 9, 10, 13, 16, 23, 40)


class Running:
    def __init__(self, size, seed=0):
        self.random = Random(f"{size} {seed}")
        self.ratings = {player: self.random.gauss(1500, 200) for player in range(1, size + 1)}
        self.results, self.round = [], 0

    def contenders(self, players):
        turns = turns_by_side(self.results)
        return [Contender(player, self.ratings[player], turns[player,]) for player in players]

    def attending(self, share):
        return [player for player in self.ratings if self.random.random() < share]

    def play(self, games, bye=None):
        self.round += 1
        for white, black in games:
            score = self.random.choice([1, 1, 0.5, 0, 0])
            self.results.append(EventResult(self.round, (white,), (black,), score, white="a"))
        if bye:
            self.results.append(EventResult(self.round, (bye,), (), 1))

    def all_play_all(self, present):
        absent = self.ratings.keys() - present
        return all_play_all_round(self.contenders(present), self.contenders(absent))

    @property
    def meetings(self):
        return Counter(frozenset(one.a + one.b) for one in self.results if one.b)

    @property
    def colours(self):
        turns = turns_by_side(self.results).values()
        return ["".join("WB"[turn.colour < 0] for turn in own if turn.colour) for own in turns]


def imbalance(colours):
    return abs(colours.count("W") - colours.count("B"))


@pytest.mark.parametrize("size", SIZES)
def test_all_play_all_takes_the_fewest_rounds_when_all_come(size):
    event = Running(size)
    for _round in range(size - 1 + size % 2):
        event.play(*event.all_play_all(event.ratings))
    assert event.meetings == Counter(map(frozenset, combinations(event.ratings, 2)))
    assert all(one.b for one in event.results)
    assert max(map(imbalance, event.colours)) <= 1
    assert not any("WWW" in own or "BBB" in own for own in event.colours)


@pytest.mark.parametrize("size", [12, 15])
def test_all_play_all_goes_on_from_any_first_round(size):
    event = Running(size)
    order = event.random.sample(list(event.ratings), size)
    event.play(zip(order[::2], order[1::2], strict=False))
    for _round in range(size - 2 + size % 2):
        event.play(*event.all_play_all(event.ratings))
    assert len(event.meetings) == size * (size - 1) // 2


def most_games(players, met):
    if len(players) < 2:
        return 0
    first, *others = players
    with_first = (
        1 + most_games([one for one in others if one != opponent], met)
        for opponent in others
        if frozenset((first, opponent)) not in met
    )
    return max([most_games(others, met), *with_first])


@pytest.mark.parametrize("size", SIZES)
def test_all_play_all_makes_the_best_of_absences(size):
    event = Running(size)
    for _round in range(size):
        present = event.attending(0.8)
        games, _bye = event.all_play_all(present)
        assert set(chain(*games)) <= set(present)
        if size <= 10:
            assert len(games) == most_games(present, event.meetings)
        event.play(games)
    # Once all come, it ends at most two rounds after the one with most games left could.
    played = Counter(chain(*event.meetings))
    most_left = size - 1 - min(played[player] for player in event.ratings)
    for _round in range(most_left + 2):
        event.play(*event.all_play_all(event.ratings))
    assert event.meetings == Counter(map(frozenset, combinations(event.ratings, 2)))
    assert max(map(imbalance, event.colours)) <= 4
