from hypothesis import given
from hypothesis import strategies as st
from pytest import approx, mark

from ratings.replay import Replay
from ratings.systems.base import Rating
from ratings.systems.elo import Elo, expected_score
from tests.ratings.histories import DAY, ROSTER, A, B, final, games, replay, results_of


def decayed(earned, idle_days, system):
    return system.after_idling(Rating(earned), idle_days).value


def test_200_points_ahead_is_a_76_percent_favourite():
    assert expected_score(1400, 1200) == approx(0.7597, abs=5e-5)


@mark.parametrize(
    ("history", "ratings"),
    [
        ("A>B B>C", {"A": 1216, "B": 1200.7363, "C": 1183.2637}),
        ("B>A B>C", {"A": 1184, "B": 1231.2637, "C": 1184.7363}),
        ("A>B B>A", {"A": 1198.5305, "B": 1201.4695}),
    ],
)
def test_the_worked_examples(history, ratings):
    assert final(replay(history)) == approx(ratings, abs=5e-5)


def test_doubles_use_the_mean_and_move_each_player_by_the_whole_amount():
    assert final(replay("AB>CD")) == {"A": 1216, "B": 1216, "C": 1184, "D": 1184}
    assert final(replay("AB>CD AC>BD")) == {"A": 1232, "B": 1200, "C": 1200, "D": 1168}


def test_k_is_the_clubs_own():
    assert final(replay("A>B", k=20)) == {"A": 1210, "B": 1190}


def test_the_stakes_are_what_the_next_game_then_gives():
    before = "A>B A>C B>C"
    stakes = replay(before).stakes(B, A, DAY)
    for game, change in {"B>A": stakes.win, "B=A": stakes.draw, "B<A": stakes.loss}.items():
        assert replay(f"{before} {game}").move(B, 3).change == approx(change)


@given(games(1) | games(2))
def test_earned_ratings_sum_to_1200_a_player(played):
    ratings = final(Replay(results_of(played), Elo(), ROSTER))
    assert sum(ratings.values()) == approx(1200 * len(ratings))


@given(games(1) | games(2))
def test_swapping_sides_changes_nothing(played):
    swapped = [(b, a, 1 - score) for a, b, score in played]
    one, other = (final(Replay(results_of(x), Elo(), ROSTER)) for x in (played, swapped))
    assert one == approx(other)


@mark.parametrize(
    ("idle_days", "shown"),
    [
        (7, 1500),
        (8, 1499.14),
        (14, 1494),
        (21, 1482.24),
        (35, 1444.08),
        (63, 1339.65),
        (91, 1254.31),
        (182, 1200.10),
    ],
)
def test_the_decay_table(idle_days, shown):
    assert decayed(1500, idle_days, Elo()) == approx(shown, abs=0.005)


def test_a_rate_of_zero_turns_decay_off():
    assert decayed(1500, 400, Elo(decay_rate=0)) == 1500


@given(st.floats(0, 3000), st.integers(0, 5000), st.floats(0, 1), st.integers(0, 60))
def test_decay_never_raises_a_rating_nor_takes_it_below_1200(earned, days, rate, grace):
    rules = Elo(decay_rate=rate, grace_days=grace)
    today, tomorrow = decayed(earned, days, rules), decayed(earned, days + 1, rules)
    assert min(earned, 1200) <= tomorrow <= today + 1e-9
    assert today <= earned


def test_the_rules_pages_examples():
    assert Elo().example_stakes()[1] == approx((200, 0.2403, 24.312, -7.688), abs=1e-3)
    assert Elo().example_decay()[:3] == [(7, 1500), (14, 1494), (21, approx(1482.24))]


def test_part_of_a_later_week_takes_its_share_and_a_lead_can_go_altogether():
    assert decayed(1500, 17, Elo()) == approx(1200 + 294 * (1 - 0.04 * 3 / 7))
    assert decayed(1500, 400, Elo()) == 1200
