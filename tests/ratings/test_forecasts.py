from math import log
from statistics import mean, stdev

from pytest import approx

from ratings import forecasts
from ratings.results import Terms
from ratings.systems.elo import Elo, expected_score
from ratings.systems.glicko2 import Glicko2
from ratings.systems.ogs import Ogs
from tests.ratings.histories import ROSTER, A, B, replay


def compare(text, **options):
    return forecasts.compare([replay(text, system=one, **options) for one in (Elo, Ogs, Glicko2)])


def test_each_prediction_is_made_before_its_game_and_a_draw_is_a_half():
    elo = next(one for one in compare("A>B A=B").forecasts if one.key == "elo")
    odds = expected_score(1216, 1184)
    assert elo.log_loss == approx((log(2) - log(odds) / 2 - log(1 - odds) / 2) / 2)
    assert elo.bands == [(1, odds, 0.5)]
    assert elo.accuracy is None


def test_a_system_that_predicted_nothing_is_left_out():
    comparison = compare("A>B A>B B>A")
    assert {one.key: one.accuracy for one in comparison.forecasts} == {"elo": 0.5, "glicko2": 0.5}
    assert comparison.games == 3


def test_all_are_scored_on_the_games_that_all_could_predict():
    roster = ROSTER | {one: ROSTER[one]._replace(known_rating=1000) for one in (A, B)}
    comparison = compare("A>B A>C B>A A>B", roster=roster, terms={3: Terms(moves=2)})
    assert (comparison.games, len(comparison.forecasts)) == (2, 3)
    assert comparison.narrowest.key == "ogs"


def test_a_verdict_needs_enough_games_and_a_lead_beyond_luck():
    assert not compare("A>B " * 29).clear
    assert not compare("A>B B>A " * 40).clear
    lopsided = compare("A>B " * 30)
    assert (lopsided.clear, lopsided.forecasts[0].key) == (True, "glicko2")


def test_no_games_give_no_forecast():
    assert compare("") == (0, [], False, None)


def test_a_band_holds_the_means_of_its_games():
    played = replay("A>B C>D A>B C<D E>F E>F E>F E>F E=F", k=64)
    (forecast,) = forecasts.compare([played]).forecasts
    odds = forecasts.predictions(played)
    assert forecast.bands == [
        (3, approx(odds[2]), approx(2 / 3)),
        (1, odds[6], 1),
        (2, approx((odds[7] + odds[8]) / 2), 0.75),
    ]
    assert (forecast.favourite_won, forecast.decisive) == (4, 5)


def test_beating_a_coin_takes_two_standard_errors():
    def verdict(text):
        played = replay(text)
        odds = zip(forecasts.predictions(played), played.results.scores, strict=True)
        gains = [log(2) + log(given if score else 1 - given) for given, score in odds]
        errors = mean(gains) / (stdev(gains) / len(gains) ** 0.5)
        return round(errors, 1), forecasts.compare([played]).clear

    assert [verdict("A>B A>B A>B A>B A<B " * rounds) for rounds in (8, 14)] == [
        (1.7, False),
        (2.2, True),
    ]


def test_no_system_is_blamed_when_all_predicted_every_game():
    assert compare("A>B A>B").narrowest is None
