from pytest import approx

from ratings.results import Terms
from ratings.review import Review
from tests.ratings.histories import replay

LAST_SEASON = "A>B " * 10
SEASON = "B>A C>D D>C C>D D>C B>C B>D"


def review(terms=None, gate=3):
    return Review(replay(LAST_SEASON + SEASON, terms=terms), range(10, 17), gate)


def names(feat):
    return "".join(player.name for player in feat.players), feat.figure


def test_only_the_seasons_own_games_count():
    assert names(review().most_active()) == ("CD", 5)
    assert names(review().longest_streak()) == ("B", 3)
    assert review().closest_rivalry().record == (2, 0, 2)


def test_the_most_improved_passed_the_gate_and_goes_by_all_time_rating():
    track = review().replay.tracks[1]
    assert names(review().most_improved()) == ("B", approx(track[-1] - track[10]))
    assert review(gate=4).most_improved() is None


def test_the_biggest_upset_is_no_handicap_game():
    assert review().biggest_upset().id == 10
    assert review({10: Terms(handicap=5)}).biggest_upset() is None


def test_a_long_rivalry_with_a_lead_of_one_is_closer_than_a_short_level_one():
    season = replay("A>B B>A " * 2 + "C>D D>C " * 9 + "C>D")
    assert Review(season, range(23), gate=3).closest_rivalry().record == (10, 0, 9)
