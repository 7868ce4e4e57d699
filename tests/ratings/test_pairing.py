import random
from collections import Counter
from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings import pairing
from ratings.pairing import Attendee, Meetings

RATINGS = st.lists(st.floats(600, 2400), min_size=2, max_size=9)


def entries(*ratings):
    return [Attendee(number, rating) for number, rating in enumerate(ratings)]


def pairs(games):
    return {frozenset(chain(*game)) for game in games}


def paired(players, meetings=None, tables=99):
    return sorted(map(sorted, pairs(pairing.singles(players, meetings or Meetings(), tables))))


def can_avoid_repeats(players, met):
    """By trying every way."""
    if not players:
        return True
    first, *rest = players
    others = (one for one in rest if not met[frozenset((first, one))])
    return any(can_avoid_repeats([it for it in rest if it != one], met) for one in others)


def test_the_whole_round_is_made_close_and_not_just_the_first_pair():
    assert paired(entries(1000, 1190, 1200, 1400)) == [[0, 1], [2, 3]]


def test_a_recent_repeat_is_avoided_at_a_small_cost_and_an_old_one_is_not():
    players = entries(1200, 1210, 1260, 1270)
    assert paired(players, Meetings(days_ago={frozenset((0, 1)): 7})) != [[0, 1], [2, 3]]
    assert paired(players, Meetings(days_ago={frozenset((0, 1)): 28})) == [[0, 1], [2, 3]]


def test_a_game_that_helps_someone_through_the_gate_is_preferred():
    players = entries(1200, 1210, 1260, 1270)
    players[0] = players[0]._replace(faced=frozenset((1, 3)))
    assert [0, 2] in paired(players)


def test_with_few_tables_those_who_have_waited_longest_play():
    players = [one._replace(waited=one.id % 3, sat_out=one.id % 3) for one in entries(*[1200] * 6)]
    assert paired(players, tables=1) == [[2, 5]]


@given(RATINGS, st.integers(1, 6), st.randoms(use_true_random=False))
def test_nobody_plays_twice_and_no_repeat_or_second_bye_could_have_been_avoided(
    ratings, rounds, chance
):
    players, meetings = entries(*ratings), Meetings()
    for _ in range(rounds):
        games = pairing.singles(players, meetings, tables=99)
        assert games == pairing.singles(chance.sample(players, len(players)), meetings, tables=99)
        seated = [one for game in games for one in chain(*game)]
        assert len(seated) == len(set(seated)) == len(players) // 2 * 2
        due = [one.id for one in players if one.sat_out == min(it.sat_out for it in players)]
        assert {one.id for one in players} - set(seated) <= set(due)
        if any(meetings.tonight[pair] for pair in pairs(games)):
            byes = due if len(players) % 2 else [None]
            without = ([one.id for one in players if one.id != bye] for bye in byes)
            assert not any(can_avoid_repeats(rest, meetings.tonight) for rest in without)
        meetings.tonight.update(pairs(games))
        players = [one._replace(sat_out=one.sat_out + (one.id not in seated)) for one in players]


def after_playing(entry, colour):
    run = entry.run + colour if entry.run * colour > 0 else colour
    return entry._replace(whites=entry.whites + colour, run=run)


@pytest.mark.parametrize("size", range(4, 11))
@pytest.mark.parametrize("seed", range(8))
def test_a_small_group_meets_everyone_once_in_the_fewest_rounds(size, seed):
    chance = random.Random(seed)
    players, meetings = entries(*(chance.gauss(1200, 150) for _ in range(size))), Meetings()
    for _round in range(size - 1 + size % 2):
        games = pairing.singles(players, meetings, tables=99)
        meetings.tonight.update(pairs(games))
        seated = set(chain(*pairs(games)))
        players = [one._replace(sat_out=one.sat_out + (one.id not in seated)) for one in players]
    assert meetings.tonight == Counter(map(frozenset, combinations(range(size), 2)))


def test_six_earlier_whites_are_not_paid_back_all_at_once():
    owing, colours = Attendee(0, 1200, whites=6, run=6), []
    for opponent in range(1, 7):
        colours.append(1 if pairing.takes_white(owing, Attendee(opponent, 1200)) == owing else -1)
        owing = after_playing(owing, colours[-1])
    assert colours == [-1, -1, 1, -1, -1, 1]
    assert pairing.run_of(colours[:5]) == -2


def test_two_who_must_both_have_white_are_kept_apart():
    players = entries(1000, 1010, 1800, 1810)
    players[:2] = [one._replace(run=-2) for one in players[:2]]
    assert [0, 1] not in paired(players)


@given(st.integers(0, 10**6))
def test_colours_stay_balanced_over_a_season(seed):
    chance = random.Random(seed)
    club = {one.id: one for one in entries(*(chance.gauss(1200, 150) for _ in range(12)))}
    for _night in range(15):
        here, meetings = chance.sample(sorted(club), 9), Meetings()
        for _round in range(2):
            games = pairing.singles([club[one] for one in here], meetings, tables=99)
            meetings.tonight.update(pairs(games))
            for (a,), (b,) in games:
                white = pairing.takes_white(club[a], club[b]).id
                for one in (a, b):
                    colour = 1 if one == white else -1
                    club[one] = after_playing(club[one], colour)
            assert max(abs(one.whites) for one in club.values()) <= 2


def test_doubles_make_the_most_even_teams_and_then_rotate_partners():
    players, partners, seen = entries(1500, 1300, 1200, 1000), Meetings(), []
    for _ in range(3):
        (game,) = pairing.doubles(players, Meetings(), partners, tables=9)
        partners.tonight.update(map(frozenset, game))
        seen.append(game)
    assert seen[0] == ((0, 3), (1, 2))
    assert partners.tonight == Counter(map(frozenset, combinations(range(4), 2)))


@given(RATINGS)
def test_doubles_seat_fours_and_nobody_twice(ratings):
    games = pairing.doubles(entries(*ratings), Meetings(), Meetings(), tables=9)
    assert len({one for game in games for one in chain(*game)}) == len(ratings) // 4 * 4


def test_the_strongest_pair_get_the_first_table():
    games = pairing.singles(entries(1000, 1010, 1600, 1610, 1300, 1310), Meetings(), tables=9)
    assert games == [((2,), (3,)), ((4,), (5,)), ((0,), (1,))]


def test_in_doubles_a_player_short_of_the_gate_gets_new_opponents():
    # The only teams of even strength are 0 & 1, 2 & 3, 4 & 5, and 6 & 7.
    players = entries(1100, 1300, 1000, 1400, 900, 1500, 800, 1600)
    players[0] = players[0]._replace(faced=frozenset((2, 3, 6, 7)))
    assert ((0, 1), (4, 5)) in pairing.doubles(players, Meetings(), Meetings(), tables=9)
