"""Whole events, paired round by round with seeded results and absences."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from ratings.event_pairing import Contender, all_play_all_round, swiss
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
@pytest.mark.parametrize("share", [1, 0.8])
def test_a_swiss_has_no_second_meeting_or_bye_and_fair_colours(size, share):
    for seed in range(4):
        event = Running(size, seed)
        for _round in range(min(size // 2, 7)):
            present = event.attending(share)
            games, bye = swiss(event.contenders(present))
            seated = [*chain(*games), *filter(None, [bye])]
            assert len(seated) == len(set(seated))
            assert set(seated) <= set(present)
            if share == 1 or size > 10:
                assert set(seated) == set(present)
            event.play(games, bye)
        assert set(event.meetings.values()) == {1}
        assert set(Counter(one.a for one in event.results if not one.b).values()) <= {1}
        if share == 1 or size > 10:
            assert max(map(imbalance, event.colours)) <= 2
            assert not any("WWW" in own or "BBB" in own for own in event.colours)


@pytest.mark.parametrize("size", [16, 23, 40])
def test_a_swiss_pairs_equal_scores_and_gives_the_bye_to_the_lowest(size):
    event = Running(size)
    event.play(*swiss(event.contenders(event.ratings)))
    players = {player.id: player for player in event.contenders(event.ratings)}
    games, bye = swiss(list(players.values()))
    scores = Counter(player.half_points for player in players.values() if player.id != bye)
    unequal = [game for game in games if len({players[one].half_points for one in game}) > 1]
    odd_groups = [score for score in scores if scores[score] % 2]
    assert len(unequal) == (max(odd_groups) - min(odd_groups) if odd_groups else 0)
    assert not bye or players[bye].half_points == 0


def test_the_first_round_sets_the_upper_half_against_the_lower_with_colours_in_turn():
    players = [Contender(player, 2000 - player, []) for player in range(1, 10)]
    assert swiss(players) == ([(1, 5), (6, 2), (3, 7), (8, 4)], 9)


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_a_small_swiss_never_pairs_itself_into_a_corner(size):
    for seed in range(10):
        event = Running(size, seed)
        for _round in range(size - 1 + size % 2):
            event.play(*swiss(event.contenders(event.ratings)))
        assert len(event.meetings) == size * (size - 1) // 2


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
