from datetime import timedelta

from hypothesis import given
from pytest import approx, mark

from ratings.career import Career
from ratings.replay import Replay
from ratings.results import Terms
from ratings.systems import SYSTEMS
from ratings.systems.glicko2 import Glicko2
from ratings.systems.ogs import Ogs
from tests.ratings.histories import DAY, ROSTER, A, B, games, replay, results_of


def career(played, player=A, after=0):
    return Career(played, ROSTER[player], DAY + timedelta(after))


@mark.parametrize("key", SYSTEMS)
@given(games(1))
def test_the_ledger_adds_up_to_the_rating_shown(key, played):
    roster = {n: one._replace(known_rating=1000.0 if n % 2 else None) for n, one in ROSTER.items()}
    played = Replay(results_of(played), SYSTEMS[key](), roster)
    for player in (A, B):
        own = Career(played, roster[player], DAY + timedelta(40))
        total = sum(own.ledger) if own.ledger else None
        assert total == approx(own.standing.current)


def test_streaks_and_peak_name_the_game_behind_them():
    own = career(replay("A>B A>C A>D A<B A>C A=D A<B A<C"))
    assert own.best_streak == ("win", 3, 2)
    assert own.current_streak == ("loss", 2, 7)
    assert own.peak.step.id == 2


def test_best_wins_go_by_the_opponents_rating_on_the_day():
    own = career(replay("B>C B>D A>C A>B A>E B<C B<C B<C"))
    assert [step.other[0].player.name for step in own.best_wins(2)] == ["B", "E"]


def test_the_timeline_sinks_while_idle_and_snaps_back():
    points = career(replay("A>B A>C", days=[0, 70]), after=70).timeline(100)
    idle = [point.value for point in points if point.idle]
    assert idle == sorted(idle, reverse=True)
    assert points[-2].day == points[-1].day
    assert points[-2].value < 1207 < 1231 < points[-1].value


def test_an_upset_is_a_win_against_odds_of_two_to_one():
    assert not replay("A>B B>A").step(1).upset
    assert replay("A>B " * 8 + "B>A").step(8).upset


def test_a_draw_is_no_best_win_and_nor_is_a_win_over_a_provisional_player():
    roster = ROSTER | {one: ROSTER[one]._replace(known_rating=1000) for one in (A, B)}
    own = career(replay("A=B A>C B<A", system=Ogs, roster=roster))
    assert [(step.id, step.own[0].player.id) for step in own.best_wins(1)] == [(2, A)]


def test_the_timeline_runs_from_the_day_before_the_first_game_to_today():
    points = career(replay("A>B A<C", days=[0, 2]), after=5).timeline(100)
    assert [((one.day - DAY).days, round(one.value), one.idle) for one in points] == [
        (-1, 1200, False),
        (0, 1216, False),
        (2, 1199, False),
        (5, 1199, False),
    ]


def test_a_rest_is_level_until_decay_begins_and_has_a_point_each_week():
    points = career(replay("A>B"), after=21).timeline(100)[2:]
    assert [((one.day - DAY).days, round(one.value, 2), one.idle) for one in points] == [
        (7, 1216, False),
        (14, 1215.68, True),
        (21, 1215.05, True),
    ]


def test_a_past_rest_that_cost_little_is_level_and_keeps_its_band():
    played = replay("A>B A>C", days=[0, 30], system=Glicko2)
    _start, first, rested, _second = career(played, after=30).timeline(100)
    assert rested == first._replace(day=DAY + timedelta(30))
    assert first.plus_minus == approx(2 * 290.32, abs=0.01)


def test_of_two_equal_streaks_the_best_is_the_later():
    assert career(replay("A>B A>B A<B A>B A>B")).best_streak == ("win", 2, 4)


def test_an_unrated_game_is_no_upset():
    roster = {A: ROSTER[A]._replace(known_rating=1000), B: ROSTER[B]._replace(known_rating=1500)}
    assert replay("A>B", system=Ogs, roster=roster).step(0).upset
    assert not replay("A>B", terms={0: Terms(moves=2)}, system=Ogs, roster=roster).step(0).upset
