"""Box tables, who moves, and the next cycle."""

from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings import boxes
from ratings.events import EventResult
from ratings.results import Entrant

NAMES = ["Ann", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", *(f"P{n}" for n in range(56))]
ROSTER = {number: Entrant(number, name, name.lower()) for number, name in enumerate(NAMES, 1)}
ANN, BO, CY, DI, ELI, FAY, GUS, HAL = range(1, 9)
DRAWN = [[ANN, BO, CY, DI], [ELI, FAY, GUS, HAL]]


def match(a, b, sets=None, score=1.0, walkover=False):
    return EventResult(0, (a,), (b,), score, walkover, sets=sets)


EXAMPLE = [
    match(ANN, BO, (3, 2)),
    match(ANN, DI, walkover=True),
    match(BO, CY, (3, 0)),
    match(BO, DI, (3, 1)),
    match(ANN, CY, (1, 3), score=0.0),
    match(ELI, FAY, (3, 1)),
    match(FAY, GUS, (3, 0)),
    match(HAL, ELI, (3, 1)),
]


def tables(results, drawn=DRAWN, sets_to_win=3, **more):
    return boxes.tables(drawn, results, ROSTER, sets_to_win, **more)


def lines(found):
    return [", ".join(f"{row.player.name} {row.points:g}" for row in box) for box in found.boxes]


def test_the_worked_example():
    found = tables(EXAMPLE)
    assert lines(found) == ["Bo 13, Ann 12, Cy 6, Di 2", "Eli 7, Fay 7, Hal 5, Gus 1"]
    assert found.moves == {DI: "down", ELI: "up"}
    assert boxes.next_cycle(found) == [[BO, ANN, CY, ELI], [DI, FAY, HAL, GUS]]


@pytest.mark.parametrize(
    ("result", "points"),
    [
        (match(ANN, BO), [5, 1]),
        (match(ANN, BO, (2, 1)), [5, 2]),
        (match(ANN, BO, (2, 2), score=0.5), [3, 3]),
        (match(ANN, BO, (3, 2), walkover=True), [5, 0]),
        (match(ANN, BO, (4, 3)), [5, 3]),
        (match(ANN, BO, (3, 0), score=None), [0, 0]),
    ],
    ids=["no score", "unfinished", "level", "walkover", "longer", "disputed"],
)
def test_the_usual_points(result, points):
    assert [row.points for row in tables([result], [[ANN, BO]]).rows] == points


def test_a_school_gives_three_two_and_one_whatever_the_score():
    points = {"1-0": [3, 1], boxes.LEVEL: [2, 2]}
    results = [match(ANN, BO, (5, 4)), match(ANN, CY, score=0.5)]
    assert lines(tables(results, DRAWN[:1], 1, points=points)) == ["Ann 5, Cy 2, Bo 1, Di 0"]


def test_a_tie_goes_by_wins_then_sets_then_the_order_drawn():
    by_wins = [match(ANN, CY, (1, 1), 0.5), match(DI, ANN, (3, 1)), match(BO, CY, (3, 0))]
    assert lines(tables([*by_wins, match(DI, BO, walkover=True)], DRAWN[:1])) == [
        "Di 10, Bo 5, Ann 5, Cy 4"
    ]
    by_sets = [match(ANN, CY, (3, 2)), match(BO, DI, (3, 0))]
    assert lines(tables(by_sets, DRAWN[:1])) == ["Bo 5, Ann 5, Cy 3, Di 1"]
    assert lines(tables([], [[DI, ANN, CY]])) == ["Di 0, Ann 0, Cy 0"]


def test_two_move_between_large_boxes_and_only_those_who_have_played_twice():
    drawn = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
    results = [match(6, 9), match(6, 10), match(7, 8), match(7, 9)]
    assert tables(results, drawn).moves == {4: "down", 5: "down", 6: "up", 7: "up"}
    results[0] = match(6, 9, walkover=True)
    assert tables(results, drawn).moves == {5: "down", 7: "up"}


def test_a_leaver_whose_matches_stand_neither_moves_nor_comes_back():
    found = tables(EXAMPLE, left=[DI])
    assert lines(found)[0] == "Bo 13, Ann 12, Cy 6, Di 2"
    assert boxes.next_cycle(found) == [[BO, ANN, ELI], [CY, FAY, HAL, GUS]]


def test_results_alone_give_the_boxes_and_join_none_that_were_drawn():
    assert [sorted(box) for box in boxes.with_everyone([], EXAMPLE)] == DRAWN
    assert boxes.with_everyone(DRAWN, [match(ANN, HAL), match(9, HAL)]) == [
        DRAWN[0],
        [*DRAWN[1], 9],
    ]
    assert boxes.with_everyone([[ANN, BO]], [match(ANN, CY)], struck_out=[CY]) == [[ANN, BO]]


@given(st.integers(5, 64), st.integers(3, 8), st.randoms(use_true_random=True))
def test_the_next_cycle_has_everyone_once_and_the_same_sizes(count, size, random):
    drawn = boxes.draft(range(1, count + 1), size)
    sizes = [len(box) for box in drawn]
    assert [*chain(*drawn)] == [*range(1, count + 1)]
    assert sizes[0] - sizes[-1] in (0, 1)
    results = [
        match(a, b, score=random.choice([1.0, 0.5, 0.0]), walkover=random.random() < 0.1)
        for box in drawn
        for a, b in combinations(box, 2)
        if random.random() < 0.7
    ]
    following = boxes.next_cycle(tables(results, drawn))
    assert sorted(chain(*following)) == [*chain(*drawn)]
    assert [len(box) for box in following] == sizes
