"""A cup's draw and bracket."""

from hypothesis import given
from hypothesis import strategies as st

from ratings import knockout
from ratings.events import EventResult
from ratings.knockout import BYE
from tests.ratings.test_boxes import ROSTER

SIX = knockout.draw(range(1, 7))


def game(a, b, score=1.0):
    return EventResult(0, (a,), (b,), score)


def ranks(places, results):
    rows = knockout.bracket(knockout.ties(places, results), ROSTER).rows
    return {row.player.id: row.rank for row in rows}


def played_out(places, random):
    results = []
    while due := [tie for ties in knockout.ties(places, results) for tie in ties if tie.is_open]:
        results += [game(tie.a, tie.b, random.choice([1.0, 1.0, 0.0, 0.5])) for tie in due]
    return results


def test_the_worked_example():
    assert SIX == [1, BYE, 4, 5, 3, 6, 2, BYE]
    results = [game(4, 5), game(3, 6), game(1, 4), game(2, 3)]
    assert ranks(SIX, results) == {1: None, 2: None, 3: 3, 4: 3, 5: 5, 6: 5}
    assert ranks(SIX, [*results, game(1, 2, 0.0)]) == {2: 1, 1: 2, 3: 3, 4: 3, 5: 5, 6: 5}


def test_a_tie_is_open_until_one_cannot_be_caught():
    def final(*scores, games=3):
        ((tie,),) = knockout.ties([1, 2], [game(1, 2, score) for score in scores], games)
        return tie.through, tie.is_open

    assert final(1.0) == final(1.0, 0.5) == final(1.0, 0.0, 0.5) == (None, True)
    assert final(1.0, 1.0) == final(0.5, 1.0, games=1) == (1, False)
    assert final(1.0, 0.0, 0.5, 0.0) == (2, False)
    assert final(None, games=1) == (None, False)


def test_later_results_stand_after_a_correction_until_the_organiser_decides():
    results = [game(4, 5, 0.0), game(4, 1)]
    first, second, _final = knockout.ties(SIX, results)
    assert (first[1].through, first[1].is_in_doubt, second[0].through) == (4, True, 4)

    first, second, _final = knockout.ties(SIX, results, named=[(1, 4)])
    assert (first[1].is_in_doubt, second[0].through) == (False, 4)

    first, second, _final = knockout.ties(SIX, results, named=[(1, 5)])
    assert (second[0].a, second[0].b, second[0].is_open) == (1, 5, True)


def test_a_late_entrant_takes_a_bye_or_adds_a_round():
    assert knockout.with_player(SIX, 7) == [1, BYE, 4, 5, 3, 6, 2, 7]
    five = knockout.with_player([1, 4, 2, 3], 5)
    assert five == [1, BYE, 4, BYE, 2, BYE, 3, 5]
    assert knockout.without_player(five, 5) == [1, 4, 2, 3]


def test_a_game_for_third_place_is_no_part_of_the_bracket():
    results = [game(1, 4), game(2, 3), game(3, 4), game(2, 1)]
    assert ranks(knockout.draw_behind(results), results) == {2: 1, 1: 2, 3: 3, 4: 3}


@given(st.integers(5, 64), st.randoms(use_true_random=True))
def test_a_cup_has_one_winner_and_its_top_seeds_meet_only_in_the_final(count, random):
    places = knockout.draw(range(1, count + 1))
    half = len(places) // 2
    assert half < count
    assert (1 in places[:half], 2 in places[half:]) == (True, True)
    with_byes = {tie.a for tie in knockout.ties(places, [])[0] if tie.b == BYE}
    assert with_byes == {*range(1, len(places) - count + 1)}

    results = played_out(places, random)
    found = ranks(places, results)
    assert sorted(found) == [*range(1, count + 1)]
    assert sorted(found.values())[:5] == [1, 2, 3, 3, 5]
    assert ranks(knockout.draw_behind(results), results) == found
