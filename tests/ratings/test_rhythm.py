from ratings import rhythm
from tests.ratings.histories import history


def test_a_small_club_is_offered_a_gate_of_as_many_opponents_as_one_can_have():
    assert rhythm.gate_that_fits(history("A>B B>C " * 5), gate=3) == 2
    assert rhythm.gate_that_fits(history("A>B C>D " * 5), gate=3) is None


def test_four_who_play_doubles_are_offered_a_gate_of_two():
    assert rhythm.gate_that_fits(history("AB>CD " * 10), gate=3) == 2
