from pytest import approx, mark

from ratings import boards
from ratings.go_ranks import grade, rank_of, rating_of
from ratings.results import Terms
from ratings.systems.ogs import Ogs
from tests.ratings.histories import DAY, ROSTER, C, final, replay


def ogs(text, terms=None, **known):
    roster = {n: one._replace(known_rating=known.get(one.name)) for n, one in ROSTER.items()}
    return replay(text, terms=terms, system=Ogs, roster=roster)


def test_the_worked_example():
    terms = {2: Terms(13), 3: Terms(timeout=True), 4: Terms(13)}
    provisional = "C>B C<A C>B C<A C<A"
    for more, ratings in {
        "": {"A": 1500, "B": 1000, "C": 1250},
        "C>A": {"A": 1435.3346, "B": 1000, "C": 1314.6654},
        "C>A B=A": {"A": 1408.1627, "B": 1027.1719, "C": 1314.6654},
    }.items():
        played = ogs(f"{provisional} {more}", terms, A=1500, B=1000)
        assert final(played) == approx(ratings, abs=5e-5)


@mark.parametrize(
    ("rating", "k"),
    [
        (-900, 128),
        (699.9, 128),
        (700, 96),
        (999.9, 96),
        (1000, 80),
        (1299.9, 80),
        (1300, 64),
        (1599.9, 64),
        (1600, 48),
    ],
)
def test_each_k_boundary(rating, k):
    assert final(ogs("A>B", A=rating, B=rating))["A"] == approx(rating + k / 2)


@mark.parametrize(("game", "k", "score"), [("A>B", 128, 1), ("A<B", 80, 0), ("A=B", 80, 0.5)])
def test_both_use_the_winners_k_or_the_higher_ratings_in_a_draw(game, k, score):
    change = k * (score - 1 / 11)
    assert final(ogs(game, A=600, B=1000)) == approx({"A": 600 + change, "B": 1000 - change})


@mark.parametrize(
    ("terms", "reason"),
    [
        (Terms(moves=0), "moves"),
        (Terms(moves=5), "moves"),
        (Terms(moves=6), ""),
        (Terms(19, handicap=6), ""),
        (Terms(19, handicap=7), "handicap"),
        (Terms(13, handicap=4), ""),
        (Terms(13, handicap=5), "handicap"),
        (Terms(9, handicap=2), ""),
        (Terms(9, handicap=3), "handicap"),
        (Terms(timeout=True), ""),
    ],
)
def test_between_established_players_a_game_counts_in_full_or_says_why_not(terms, reason):
    played = ogs("A>B", {0: terms}, A=1000, B=1000)
    assert played.step(0).unrated == reason
    assert final(played)["A"] == (1000 if reason else 1040)


def test_a_provisional_player_collects_nothing_from_a_timeout_or_another_provisional():
    played = ogs("C>A C>D", {0: Terms(timeout=True)}, A=1000)
    assert [played.step(n).unrated for n in (0, 1)] == ["timeout", "provisional"]
    assert played.standing(C, DAY, 2).state.played == 0


def test_six_boards_in_all_establish_a_player_who_never_lost():
    assert final(ogs("C>A " * 5, A=1000))["C"] is None
    assert final(ogs("C>A " * 5 + "C=A", A=1000)) == approx({"A": 1000, "C": 11000 / 6})


def test_a_small_board_weighs_a_quarter():
    small = dict.fromkeys(range(12), Terms(9))
    assert final(ogs("C>A C<A " * 5 + "C>A", small, A=-200))["C"] is None
    assert final(ogs("C>A C<A " * 6, small, A=-200))["C"] == -200


def test_provisional_players_stand_unranked():
    board = boards.standings(ogs("C>A", A=1000), DAY, gate=1)
    assert [[row.player.name for row in part] for part in board] == [["A"], ["C"]]


@mark.parametrize(
    ("rating", "rank"),
    [
        (2050, "1d"),
        (2149.9, "1d"),
        (2150, "2d"),
        (2049.9, "1k"),
        (1950, "1k"),
        (-900, "30k"),
        (-2000, "30k"),
    ],
)
def test_ranks_are_the_european_bands(rating, rank):
    assert grade(rating) == rank


def test_a_typed_rank_is_the_middle_of_its_band():
    typed = ["5k", "2 dan", "30 Kyu", "1D", "31k", "0k", "10d", "strong"]
    assert [rating_of(text) for text in typed] == [1600, 2200, -900, 2100, None, None, None, None]
    assert [rating_of(text) for text in ("5. Kyu", "5e kyu", "5.º kyu", "1er dan")] == [
        1600,
        1600,
        1600,
        2100,
    ]


def test_either_side_may_be_the_provisional_one_and_a_draw_is_neither_won_nor_lost():
    state = ogs("A<C A=C A>C", A=1000).standing(C, DAY, 3).state
    assert (state.points, state.won, state.lost, state.played) == (3000, 1, 1, 3)


def test_a_draw_takes_the_higher_k_from_either_side_and_the_result_names_it():
    assert [ogs(game, A=600, B=1000).step(0).working.k for game in ("B=A", "B<A", "B>A")] == [
        80,
        128,
        80,
    ]
    assert ogs("A>C", A=600).step(0).working == (None, (600, -1000, 1), -400)


def test_the_highest_typed_rank_is_9_dan_and_only_a_bands_middle_is_a_rank():
    assert [rating_of("9d"), rank_of(2900), rank_of(2901)] == [2900, "9d", None]
