import random
from datetime import timedelta
from itertools import combinations
from math import exp, log, pi, sqrt
from statistics import mean

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx, mark

from ratings import forecasts
from ratings.replay import Replay
from ratings.results import Entrant, Terms
from ratings.systems.bayes import Bayes
from ratings.systems.elo import Elo
from tests.ratings.histories import DAY, ROSTER, A, B, H, final, games, replay, results_of

POINTS = st.integers(0, 30) | st.integers(-5, 10**9)
TERMS = st.builds(
    Terms,
    board_size=st.sampled_from([19, 13, 9]),
    handicap=st.integers(0, 99),
    white=st.sampled_from(["", "a", "b"]),
    sets=st.lists(st.tuples(POINTS, POINTS), max_size=3).map(tuple),
)
HISTORIES = st.tuples(games(1) | games(2), st.dictionaries(st.integers(0, 39), TERMS))


def played(history, terms):
    return Replay(results_of(history, range(len(history)), terms), Bayes(), ROSTER)


def gain(sets, game="A>B"):
    return (
        replay(
            f"C>D C>D {game}", terms={0: Terms(sets=((11, 7),)), 2: Terms(sets=sets)}, system=Bayes
        )
        .move(A, 2)
        .change
    )


def test_a_wide_score_counts_for_more_and_one_that_disagrees_for_nothing():
    assert 0 < gain(((11, 9),)) < gain(((11, 2),))
    assert gain(((5, 11),)) == gain(())


def test_a_win_on_sets_with_fewer_points_is_narrow_and_worth_more_than_a_draw():
    assert gain((), "A=B") < gain(((7, 6), (0, 6), (7, 6))) < gain(((7, 6), (6, 7), (7, 6)))


def test_doubt_shrinks_with_play_and_grows_while_idle_up_to_a_newcomers():
    history = replay("A>B B>A " * 20, system=Bayes)
    now, later, much_later = (
        history.standing(A, DAY + timedelta(days), 40) for days in (0, 700, 99_999)
    )
    assert now.shown.deviation < later.shown.deviation < much_later.shown.deviation
    assert much_later.shown.deviation == history.move(A, 0).before.deviation
    assert now.current == much_later.current


@given(HISTORIES)
def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_one(history):
    whole = played(*history)
    for position in range(len(whole.results)):
        step = whole.step(position)
        if step.score > 0.5:
            assert all(move.change >= 0 for move in step.own)
            assert all(move.change <= 0 for move in step.other)


@given(HISTORIES, st.sets(st.integers(0, 39)))
def test_swapping_the_sides_of_any_results_changes_nothing(history, swapped):
    plain, terms = history
    plain = [(a, b, round(score * 4) / 4) for a, b, score in plain]
    turned = [
        (b, a, 1 - score) if at in swapped else (a, b, score)
        for at, (a, b, score) in enumerate(plain)
    ]
    mirrored = {at: one.mirrored() if at in swapped else one for at, one in terms.items()}
    assert final(played(turned, mirrored)) == approx(final(played(plain, terms)))


@given(HISTORIES, st.integers(0, 39))
def test_each_forecast_uses_only_earlier_games(history, cut):
    whole, terms = history
    if cut < len(whole):
        before, (a, b, _score) = played(whole[:cut], terms), whole[cut]
        states = ([before.track(one)[-1] for one in side] for side in (a, b))
        given_then = Bayes().expected(*states, DAY + timedelta(cut), terms.get(cut, Terms()))
        # Only the replay can tell two newcomers what the club has learnt.
        if any(one in before.tracks for one in (*a, *b)):
            assert played(whole, terms).step(cut, a[0]).expected == approx(given_then)


def test_trying_out_the_next_game_changes_nothing():
    history = replay("A>B A>C B>C", system=Bayes)
    stakes = history.stakes(B, A, DAY)
    assert history.stakes(B, A, DAY) == stakes
    assert replay("A>B A>C B>C B>A", system=Bayes).move(B, 3).change == approx(stakes.win)


def go_club(stone, white, seed):
    """Return 3,000 games among 20 players, with stones by rough guesses, and the true strengths."""
    chance = random.Random(seed)
    strengths = [chance.gauss(0, 1.2) for _ in range(20)]
    history, terms = [], {}
    for position in range(3000):
        a, b = sorted(
            chance.sample(range(20), 2), key=lambda one: -strengths[one] + chance.gauss(0, 0.4)
        )
        stones = chance.choice(
            [0, min(max(round((strengths[a] - strengths[b]) / stone + chance.gauss(0, 1)), 0), 9)]
        )
        lead = strengths[a] - strengths[b] + white - stones * stone
        history.append(([a], [b], float(chance.random() < 1 / (1 + exp(-lead)))))
        terms[position] = Terms(handicap=stones, white="a")
    return results_of(history, terms=terms), strengths


@mark.parametrize(("stone", "white", "seed"), [(0.25, -0.4, 1), (0.5, 0.0, 2), (0.8, 0.3, 3)])
def test_it_learns_what_a_stone_and_the_first_move_are_worth(stone, white, seed):
    results, strengths = go_club(stone, white, seed)
    roster = {one: Entrant(one, str(one), str(one)) for one in range(20)}
    history = Replay(results, Bayes(), roster)
    club = history.track(0)[-1][4]
    assert (club.stone, club.white) == (approx(stone, rel=0.25), approx(white, abs=0.2))
    strong, weak = sorted(roster, key=strengths.__getitem__)[14:4:-9]
    handicap = history.even_handicap(weak, strong, DAY)
    assert handicap.white.id == strong
    assert handicap.stones == approx((strengths[strong] - strengths[weak] + white) / stone, abs=1.5)
    ours, elo = forecasts.compare([history, Replay(results, Elo(), roster)]).forecasts
    assert (ours.key, elo.key) == ("bayes", "elo")


def test_no_stones_are_suggested_to_a_club_that_has_used_none():
    assert replay("A>B " * 30, system=Bayes).even_handicap(A, B, DAY) is None


def club_by_rank(count):
    """Twelve players a stone apart, who always play at the right handicap. 0 is the weakest."""
    chance, history, terms = random.Random(1), [], {}
    for position in range(count):
        black, white = sorted(chance.sample(range(12), 2))
        stones = min(white - black, 9)
        odds = 1 / (1 + exp(-0.5 * (white - black - stones)))
        history.append(([white], [black], float(chance.random() < odds)))
        terms[position] = Terms(handicap=stones, white="a")
    roster = {one: Entrant(one, str(one), str(one)) for one in range(13)}
    return Replay(results_of(history, terms=terms), Bayes(), roster)


def test_fair_handicap_games_spread_the_players_and_leave_a_stone_its_worth():
    history, errors = club_by_rank(600), []
    for weak, strong in combinations(range(12), 2):
        white, stones, *_ = history.even_handicap(weak, strong, DAY)
        errors.append(abs((stones if white.id == strong else -stones) - min(strong - weak, 9)))
    assert mean(errors) < 1.1


def test_no_stones_are_suggested_while_either_player_is_little_known():
    early, later = club_by_rank(50), club_by_rank(600)
    assert not any(early.even_handicap(*pair, DAY) for pair in combinations(range(12), 2))
    assert later.even_handicap(0, 12, DAY) is None
    assert later.even_handicap(0, 5, DAY + timedelta(3650)) is None


POINTS_PER_LOG_ODDS = 400 / log(10)


def flattening(variance):
    return 1 / sqrt(1 + pi / 8 * variance)


@mark.parametrize(("game", "weight", "players"), [("A>B", 1, 2), ("AB>CD", 0.77, 4)])
def test_a_first_game_moves_each_player_by_their_share_and_adds_a_little(game, weight, players):
    surprise = 0.5 * flattening(weight**2 * players * 2.5)
    moved, learnt = POINTS_PER_LOG_ODDS * 2.5 * weight * surprise, POINTS_PER_LOG_ODDS * 1.3 * 0.016
    step = replay(game, system=Bayes).step(0)
    assert step.own[0].change == approx(learnt + moved)
    assert step.other[0].change == approx(learnt - moved)


def test_the_odds_in_doubles_count_each_partner_for_77_percent():
    step = replay("AB>CD AB>CD", system=Bayes).step(1)
    gap = sum(move.before.value for move in step.own)
    gap -= sum(move.before.value for move in step.other)
    doubt = sum(move.before.deviation**2 for move in step.own + step.other)
    lead = 0.77 * gap / POINTS_PER_LOG_ODDS * flattening(0.77**2 * doubt / POINTS_PER_LOG_ODDS**2)
    assert step.expected == approx(1 / (1 + exp(-lead)))


def test_a_newcomers_odds_follow_how_earlier_newcomers_did():
    def odds_against_a_regular(debuts):
        """A plays in none of the debuts, so they change neither of the two ratings."""
        return replay("A=B " * 40 + debuts, system=Bayes).odds(H, A, DAY)

    after_losses = odds_against_a_regular("C<B D<B E<B F<B G<B")
    after_wins = odds_against_a_regular("C>B D>B E>B F>B G>B")
    assert after_losses < odds_against_a_regular("") < after_wins
    assert (after_losses, after_wins) == approx((0.3644, 0.4381), abs=0.0001)


def test_a_mistyped_score_counts_as_a_wide_one_and_no_more_in_later_games():
    def later_gain(points):
        terms = {0: Terms(sets=((points, 7),)), 1: Terms(sets=((11, 2),))}
        return replay("C>D A>B", terms=terms, system=Bayes).move(A, 1).change

    assert later_gain(1111) == approx(later_gain(111))
