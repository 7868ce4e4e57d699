"""Pairing with gacrux. Whole events call it in this process, which is many times quicker."""

import json
import subprocess
import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import pytest
from gacrux.pairingchecker import pairingchecker

from ladder.events import swiss
from ladder.events.swiss import EngineFailed, NoLegalRound, pair
from ratings.events import EventResult
from tests.ratings import fide

FOUR = [1, 2, 3, 4]


@pytest.fixture
def in_this_process(monkeypatch):
    def ask(tournament):
        return swiss._run_engine(json.loads(json.dumps(tournament)))

    monkeypatch.setattr(swiss, "_ask_engine", ask)


def game(round_, a, b, score=1, white="a", walkover=False):
    return EventResult(round_, (a,), (b,), score, walkover, white)


def bye(round_, player, points=1):
    return EventResult(round_, (player,), (), points)


def meetings(paired):
    return {tuple(sorted(players)) for players in paired.games}


def test_the_first_round_sets_the_upper_half_against_the_lower_with_colours_in_turn():
    seeded = [90, 80, 70, 60, 50, 40, 30, 20, 10]
    assert pair(seeded, [], 1, 5, []) == ([(90, 50), (40, 80), (70, 30), (20, 60)], 10)


def test_two_players_can_meet_only_once():
    assert pair([7, 3], [], 1, 1, []) == ([(7, 3)], None)
    with pytest.raises(NoLegalRound):
        pair([7, 3], [game(1, 7, 3)], 2, 2, [])


@pytest.mark.parametrize("left_out", [[1, 2, 3], FOUR])
def test_a_round_needs_two_players(left_out):
    with pytest.raises(NoLegalRound):
        pair(FOUR, [], 1, 3, left_out)


def test_the_engine_is_stopped_at_its_time_limit(monkeypatch, caplog):
    monkeypatch.setattr(swiss, "_SECONDS_ALLOWED", 0.001)
    with pytest.raises(EngineFailed):
        pair(FOUR, [], 1, 3, [])
    assert "timed out" in caplog.text


def test_the_cause_of_a_crash_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(swiss, "_game", lambda *_: {})
    with pytest.raises(EngineFailed):
        pair(FOUR, [game(1, 1, 3)], 2, 3, [])
    assert "KeyError" in caplog.text


def test_the_server_never_loads_the_engine():
    program = """
import sys, django
django.setup()
import ladder.urls
from ladder.events.swiss import pair
assert pair([1, 2], [], 1, 1, []).games
assert not {"gacrux", "networkx"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[3], check=True)


@pytest.mark.usefixtures("in_this_process")
class TestPairing:
    @pytest.mark.parametrize(("size", "rounds"), [(4, 3), (9, 5), (12, 5), (17, 6), (30, 7)])
    def test_fides_checker_agrees_with_every_round(self, size, rounds):
        chance, seeded, results = Random(size), range(1, size + 1), []
        for round_ in range(1, rounds + 1):
            resting = [chance.choice(seeded)] if size > 9 and round_ > 1 else []
            results += [bye(round_, player, chance.choice([0, 0.5])) for player in resting]
            games, left_over = pair(seeded, results, round_, rounds, [])
            for white, black in games:
                score = chance.choice([1, 0.5, 0])
                walkover = score != 0.5 and chance.random() < 0.1
                # Either side may have had White.
                results.append(game(round_, black, white, score, "b", walkover))
            results += [bye(round_, left_over)] if left_over else []
        assert fide.ask(pairingchecker, results, "-c", "-m", "dutch")["check"]

    @pytest.mark.parametrize(("size", "rounds"), [(10, 5), (13, 5), (20, 6), (29, 7)])
    @pytest.mark.parametrize("colours", [["a"], [""], ["a", ""]])
    def test_nobody_meets_twice_or_has_two_byes(self, size, rounds, colours):
        chance, results = Random(size), []
        seeded = chance.sample(range(1, 1000), size)
        late, withdrawn, *others = chance.sample(seeded, size)
        for round_ in range(1, rounds + 1):
            left_out = {late if round_ < 3 else withdrawn, chance.choice(others)}
            games, left_over = pair(seeded, results, round_, rounds, left_out)
            seated = [*chain(*games), *filter(None, [left_over])]
            assert sorted(seated) == sorted(set(seeded) - left_out)
            for players in games:
                score = chance.choice([1, 0.75, 0.5, 0, None])
                results.append(game(round_, *players, score, chance.choice(colours)))
            results += [bye(round_, left_over)] if left_over else []
        assert set(Counter(frozenset(result.a + result.b) for result in results).values()) == {1}

    def test_colours_keep_players_apart_only_in_a_game_that_has_them(self):
        def third_round(white):
            played = [(1, 1, 3), (1, 2, 4), (2, 1, 4), (2, 2, 3)]
            return pair(FOUR, [game(*row, white=white) for row in played], 3, 5, [])

        assert meetings(third_round("")) == {(1, 2), (3, 4)}
        with pytest.raises(NoLegalRound):
            third_round("a")

    def test_a_postponed_game_is_paired_as_a_draw(self):
        def second_round(score):
            results = [game(1, 1, 4, score), game(1, 5, 2, 0.5), game(1, 3, 6)]
            return pair(range(1, 7), results, 2, 5, [])

        assert second_round(None) == second_round(0.5) != second_round(0)

    def test_a_booked_bye_matters_only_from_its_own_round(self):
        assert pair(FOUR, [bye(2, 4)], 1, 3, []) == pair(FOUR, [], 1, 3, [])
        assert pair(FOUR, [bye(1, 1, 0.5)], 1, 3, []) == ([(2, 3)], 4)

    def test_a_round_that_has_begun_pairs_only_the_rest(self):
        assert pair(FOUR, [game(1, 1, 2, None)], 1, 3, []) == ([(3, 4)], None)

    def test_a_game_in_a_mistyped_round_counts_as_it_would_in_its_own(self):
        def second_round(typed):
            return pair(FOUR, [game(1, 1, 3), game(typed, 4, 2)], 2, 3, [])

        assert second_round(999) == second_round(1)

    def test_a_second_result_in_a_round_and_a_rematch_are_remembered(self):
        results = [game(1, 1, 3), game(1, 2, 1), game(1, 3, 1), game(1, 4, 2)]
        assert meetings(pair(FOUR, results, 2, 3, [])) == {(1, 4), (2, 3)}
