from dataclasses import dataclass
from datetime import timedelta

from pytest import approx

from ratings import forecasts
from ratings.results import PLAIN_TERMS, Terms
from ratings.rules import Rules
from ratings.systems.elo import Elo, expected_score
from ratings.systems.glicko2 import Glicko2
from tests.ratings.histories import DAY, A, B, C, D, replay

ODDS = expected_score(1216, 1184)


def names(moves):
    return "".join(move.player.name for move in moves)


def test_a_result_is_seen_from_the_winners_side_unless_a_viewer_played():
    played = replay("A>B A<B A=B")
    winners, losers = played.step(1), played.step(1, viewer=A)
    assert (names(winners.own), winners.score, winners.expected) == ("B", 1, approx(1 - ODDS))
    assert (names(losers.own), losers.score, losers.expected) == ("A", 0, approx(ODDS))
    assert [names(played.step(2, viewer).own) for viewer in (None, B)] == ["A", "B"]


def test_in_doubles_the_viewer_comes_first_and_the_odds_are_the_means():
    played = replay("AB>CD AB>CD")
    assert [names(played.step(1, viewer).own) for viewer in (A, B, D)] == ["AB", "BA", "DC"]
    assert played.step(1).expected == approx(ODDS)
    assert played.stakes(A, C, DAY).expected == approx(expected_score(1230.5305, 1200), abs=1e-6)


def test_a_standing_counts_the_days_since_the_last_game():
    played = replay("A>B A>C", days=[0, 10])
    assert [played.standing(one, DAY + timedelta(12), 2).idle_days for one in (A, B, D)] == [
        2,
        12,
        0,
    ]


def test_a_system_is_given_the_day_and_terms_of_each_game():
    asked = []

    @dataclass(frozen=True)
    class Curious(Elo):
        def play(self, results, tracks):
            asked.append(results.days)
            super().play(results, tracks)

        def expected(self, a, b, day, terms):
            asked.append((day, terms))
            return 0.5

    terms, later = Terms(white="b", sets=((11, 7),)), DAY + timedelta(3)
    played = replay("A>B", terms={0: terms}, system=Curious)
    played.step(0)
    forecasts.predictions(played)
    played.stakes(A, B, later)
    assert asked == [[DAY], (DAY, terms), (DAY, terms), (later, PLAIN_TERMS), *[[later]] * 3]


def test_rules_take_each_setting_by_its_variable():
    rules = Rules.of(GATE_OPPONENTS=5, ELO_K=20, GLICKO2_TAU=1.1)
    assert (rules.gate, rules.club_elo.k, rules.systems["glicko2"].tau) == (5, 20, 1.1)
    assert rules != Rules.of()


def test_club_elo_stands_in_for_a_system_that_rates_no_doubles():
    assert [Rules.of().system_for("ogs", size).key for size in (1, 2)] == ["ogs", "elo"]


def test_a_system_explains_a_result_from_the_side_that_is_shown():
    @dataclass(frozen=True)
    class Talkative(Elo):
        def working(self, own, other, score, terms):
            return own, score, terms

    played = replay("A>B A<B", terms={1: Terms(white="a", sets=((3, 11),))}, system=Talkative)
    assert played.step(1).working == ([1184], 1, Terms(white="b", sets=((11, 3),)))


def test_doubt_that_grows_while_idle_shows_in_the_standing_and_before_the_next_game():
    @dataclass(frozen=True)
    class Forgetful(Glicko2):
        def on_day(self, state, day):
            return state[0], (day - DAY).days, state[2]

    played = replay("A>B A>B", days=[0, 40], system=Forgetful)
    assert played.standing(A, DAY + timedelta(9), 1).earned.deviation == 9
    assert played.move(A, 1).before.deviation == 40
