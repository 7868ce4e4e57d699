import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.text.scores import flipped, pairs


@pytest.mark.parametrize(
    ("score", "turned"),
    [
        ("2,5-1,5", "1,5-2,5"),
        ("3 : 0,5", "0,5 : 3"),
        ("6-3,6-4", "3-6,4-6"),
        ("6-3,5-7,7-6(5)", "3-6,7-5,6-7(5)"),
        ("6/3 6/4", "3/6 4/6"),
        ("6-3/6-4", "3-6/4-6"),
        ("2x1", "1x2"),
        ("2½–1½", "1½–2½"),
        ("1/2-1/2", "1/2-1/2"),
        ("2,5-1,5 after a protest", "1,5-2,5 after a protest"),
        ("6-3,2-1 retired", "3-6,1-2 retired"),
        ("11-9, moved from 3/4", "9-11, moved from 3/4"),
        ("B+3.5", "B+3.5"),
    ],
)
def test_a_score_is_turned_round_as_it_was_written(score, turned):
    assert (flipped(score), flipped(turned)) == (turned, score)


POINTS = st.integers(0, 21).map(str)
SETS = st.lists(st.tuples(POINTS, POINTS), min_size=1, max_size=5)


@given(
    SETS, st.sampled_from(["-", " - ", ":", "/", "x", "—"]), st.sampled_from([" ", ", ", ",", ";"])
)
def test_whatever_can_be_read_reads_the_other_way_once_turned(sets, dash, between):
    score = between.join(map(dash.join, sets))
    assert pairs(flipped(score)) == tuple((float(b), float(a)) for a, b in sets)
