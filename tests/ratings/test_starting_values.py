"""Players who start from a rating or a go rank."""

import random
from datetime import date
from math import exp
from statistics import mean

import pytest

from ratings import boards, forecasts
from ratings.go_ranks import rating_of
from ratings.replay import Replay
from ratings.results import Entrant, Results, Terms
from ratings.rules import Rules

RULES = Rules.of()
DAY = date(2026, 1, 1)


def history(games, terms=None):
    """Each game is a day's number, two players and the first one's score."""
    days, a, b, scores = zip(*games, strict=True) if games else [()] * 4
    ordinals = [DAY.toordinal() + day for day in days]
    return Results(scores, a, b, ids=range(len(games)), ordinals=ordinals, terms=terms or {})


def club(field, *values):
    return {at: Entrant(at, f"P{at}", "", **{field: value}) for at, value in enumerate(values)}


def now(replay):
    return [replay.system.value(replay.track(player)[-1]) for player in replay.roster]


def test_bo_who_has_none_beats_ann_who_starts_at_1800():
    roster, games = club("start_rating", None, 1800), history([(0, 0, 1, 1)])
    assert now(Replay(games, RULES.club_elo, roster)) == pytest.approx([1231.0191, 1768.9809])
    assert now(boards.period_replay(games, roster, RULES)) == [1216, 1184]
    assert Replay(games, RULES.systems["glicko2"], roster).values(1)[0] == 1500


def test_under_bayes_a_newcomer_starts_at_the_level_of_those_who_had_played_by_then():
    roster = club("start_rating", 1700, 1900, None, 900, 2500)
    games = history([(0, 0, 1, 1), (7, 2, 0, 0), (14, 3, 0, 0)])
    assert Replay(games, RULES.systems["bayes"], roster).values(2)[0] == pytest.approx(1800)


def test_with_the_same_rough_start_bayes_forecasts_no_worse_than_elo():
    def losses(seed):
        chance = random.Random(seed)
        true = [chance.gauss(1500, 250) for _ in range(30)]
        pairs = [chance.sample(range(30), 2) for _ in range(600)]
        games = [
            (
                at // 10 * 7,
                a,
                b,
                float(chance.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))),
            )
            for at, (a, b) in enumerate(pairs)
        ]
        roster = club("start_rating", *(chance.gauss(one, 120) for one in true))
        replays = (Replay(history(games), system, roster) for system in RULES.systems.values())
        return {one.key: one.log_loss for one in forecasts.compare(replays).forecasts}

    found = [losses(seed) for seed in range(4)]
    bayes, elo, glicko2 = (mean(one[key] for one in found) for key in ("bayes", "elo", "glicko2"))
    assert bayes < elo < glicko2


@pytest.mark.parametrize(
    ("weaker", "size", "stones"), [(2100, 19, 0), (1400, 19, 7), (500, 19, 9), (1500, 9, 1)]
)
def test_a_stone_is_at_first_worth_a_rank(weaker, size, stones):
    replay = Replay(history([]), RULES.systems["bayes"], club("start_rank", 2100, weaker, None))
    assert replay.even_handicap(0, 1, DAY, size).stones == stones
    assert replay.system.rating(replay.track(0)[-1]).label == "1d"
    assert replay.even_handicap(0, 2, DAY, size) is None


def test_stones_are_still_suggested_to_a_beginner_whose_rank_is_in_doubt():
    roster = club("start_rank", rating_of("1d"), rating_of("25k"))
    replay = Replay(history([(0, 0, 1, 1)] * 10), RULES.systems["bayes"], roster)
    assert replay.even_handicap(0, 1, DAY).stones == 9


def handicap_club(chance, true, declared, gains=()):
    """Return each player's error in ranks, after weekly nights of ten games at suggested stones.

    The first player improves by each of `gains` in turn, one a game, and the last ends the run.
    Without any, it ends after 400 games.
    """
    true, gains = list(true), list(gains)
    roster, games, terms = club("start_rank", *declared), [], {}
    is_learning = bool(gains)
    while gains if is_learning else len(games) < 400:
        if len(games) % 10 == 0:
            replay = Replay(history(games, terms), RULES.systems["bayes"], roster)
        pair = chance.sample(range(len(true)), 2)
        even = replay.even_handicap(*pair, DAY, 19)
        white, (black,) = even.white.id, set(pair) - {even.white.id}
        lead = (true[white] - true[black]) / 100 - max(even.stones - 0.5, 0)
        score = float(chance.random() < 1 / (1 + exp(-lead / 2)))
        terms[len(games)] = Terms(handicap=even.stones, white="a")
        games.append((len(games) // 10 * 7, white, black, score))
        if is_learning and 0 in pair:
            true[0] += gains.pop()
    found = now(Replay(history(games, terms), RULES.systems["bayes"], roster))
    return [abs(rating - real) / 100 for rating, real in zip(found, true, strict=True)]


def regulars(chance, count, weakest="12k"):
    """Return true strengths up to 4 dan, and the ranks that they declare, which are a bit off."""
    true = [chance.uniform(rating_of(weakest), rating_of("4d")) for _ in range(count)]
    return true, [round(chance.gauss(strength, 70), -2) for strength in true]


def errors_with_a_modest_player(seed):
    """The first of fifteen declares four ranks too low."""
    chance = random.Random(seed)
    true, declared = regulars(chance, 15)
    return handicap_club(chance, true, [round(true[0], -2) - 400, *declared[1:]])


def errors_with_a_beginner(seed, ranks_gained=8, weakest="20k"):
    """The first of fifteen is 22 kyu, and improves evenly over 25 games. The rest stay level."""
    chance, start = random.Random(seed), rating_of("22k")
    true, declared = regulars(chance, 14, weakest)
    gains = [100 * ranks_gained / 25] * 25
    return handicap_club(chance, [start, *true], [start, *declared], gains)


def test_ranks_stay_true_in_a_club_that_plays_at_full_handicap():
    clubs = [errors_with_a_modest_player(seed) for seed in range(8)]
    assert mean(map(mean, clubs)) < 0.7
    assert mean(errors[0] for errors in clubs) < 1.5


def test_bayes_follows_a_beginner_and_keeps_the_other_ranks_true():
    # The constants were chosen on seeds below 60.
    clubs = [errors_with_a_beginner(seed) for seed in range(1000, 1060)]
    assert mean(errors[0] for errors in clubs) < 3
    assert mean(mean(errors[1:]) for errors in clubs) < 0.7


def rise_after_draws(field, start, count):
    games = history([(0, 0, 1, 0.5)] * count)
    return now(Replay(games, RULES.systems["bayes"], club(field, start, start)))[0] - start


def test_only_a_beginners_rank_is_expected_to_rise_and_not_for_ever():
    assert rise_after_draws("start_rank", rating_of("22k"), 1) == pytest.approx(10)
    assert rise_after_draws("start_rank", rating_of("22k"), 2000) == pytest.approx(625)
    assert rise_after_draws("start_rank", rating_of("15k"), 50) == pytest.approx(0)
    assert rise_after_draws("start_rating", 100, 50) == pytest.approx(0)
