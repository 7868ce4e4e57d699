import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx, mark

from ratings.results import Terms
from ratings.systems.glicko2 import SCALE, START, Glicko2, update
from tests.ratings.histories import DAY, A, B, replay


@mark.parametrize(
    ("own", "other", "score", "tau", "printed"),
    [
        (START, START, 1, 0.5, "1662.31 290.32 0.0599997"),
        ((1842, 125, 0.058), (1800, 140, 0.06), 0.5, 0.6, "1837.89 119.16 0.0579968"),
        (START, START, 0.75, 0.5, "1581.16 290.32 0.0599991"),
        (START, START, 0.25, 0.5, "1418.84 290.32 0.0599991"),
    ],
)
def test_the_specifications_examples_to_their_printed_digits(own, other, score, tau, printed):
    assert "{:.2f} {:.2f} {:.7f}".format(*update(own, other, score, tau)) == printed


def test_both_players_use_the_others_state_from_before_the_duel():
    tracks = replay("A>B B>A", system=Glicko2).tracks
    assert tracks[A][2] == update(tracks[A][1], tracks[B][1], 0, 0.5)
    assert tracks[B][2] == update(tracks[B][1], tracks[A][1], 1, 0.5)


def test_200_wins_then_30_losses_stay_finite():
    track = replay("A>B " * 200 + "A<B " * 30, system=Glicko2).tracks[A]
    assert all(math.isfinite(number) for state in track for number in state)
    assert track[-1][0] < track[200][0]


@mark.parametrize("gap", [3000, 30_000])
@given(st.floats(20, 350), st.floats(0.01, 0.3), st.floats(0.1, 2), st.floats(0, 1))
def test_a_wide_gap_stays_finite(gap, deviation, volatility, tau, score):
    low, high = (1000, deviation, volatility), (1000 + gap, deviation, volatility)
    for own, other in ((low, high), (high, low)):
        assert all(map(math.isfinite, update(own, other, score, tau)))


def test_a_rating_is_doubtful_above_a_deviation_of_110():
    rating = Glicko2().rating
    assert [rating((1500, rd, 0.06)).doubtful for rd in (110, 110.1)] == [False, True]
    assert rating((1500, 60, 0.06)).plus_minus == 120


def test_the_odds_use_both_deviations():
    # Glickman's paper on Glicko gives 0.376 for this pair.
    odds = Glicko2().expected([(1400, 80, 0.06)], [(1500, 150, 0.06)], DAY, Terms())
    assert odds == approx(0.376, abs=5e-4)


@mark.parametrize(("other", "score"), [(1500, 1), (2400, 1), (2400, 0), (1200, 0)])
def test_the_new_volatility_is_the_root_of_the_papers_f(other, score):
    phi, sigma, tau = 50 / SCALE, 0.3, 1.2
    g = 1 / math.sqrt(1 + 3 * phi**2 / math.pi**2)
    e = 1 / (1 + math.exp(g * (other - 1500) / SCALE))
    v = 1 / (g**2 * e * (1 - e))
    x = 2 * math.log(update((1500, 50, sigma), (other, 50, sigma), score, tau)[2])
    total = phi**2 + v + math.exp(x)
    pull = math.exp(x) * ((v * g * (score - e)) ** 2 - total) / (2 * total**2)
    assert pull == approx((x - 2 * math.log(sigma)) / tau**2, abs=1e-6)


def test_beating_someone_out_of_sight_counts_and_beating_a_beginner_does_not():
    low, high = (1000, 50, 0.06), (31_000, 50, 0.06)
    assert update(low, high, 1, 0.5)[0] > 1010
    assert update(high, low, 1, 0.5)[0] == approx(31_000)
