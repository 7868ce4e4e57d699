from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from ratings import challenge
from tests.ratings.histories import DAY, ROSTER, A, B, E, H, games, history, results_of


def roster(opening="ABCD", retired=""):
    return {
        number: one._replace(
            start_rung=opening.find(one.name) + 1 or None, retired=one.name in retired
        )
        for number, one in ROSTER.items()
    }


def order(results, players, after=0):
    rows = challenge.ladder(results, players, DAY + timedelta(after)).board.rows
    return "".join(row.player.name for row in rows)


def test_the_worked_example():
    steps = ["", "D>B", "D>B A>C", "D>B A>C E>B"]
    assert [order(history(text), roster()) for text in steps] == ["ABCD", "ADBC", "ADBC", "ADEBC"]


def test_newcomers_join_winner_first_or_in_a_draw_side_a_first():
    assert order(history("A<B D=C"), roster("")) == "BADC"


def test_equal_starting_rungs_go_by_name():
    tied = {number: one._replace(start_rung=5 - number // 2) for number, one in ROSTER.items()}
    assert order(history(""), tied) == "GHEFCDAB"


@given(games(1), st.sets(st.sampled_from("ABCDEFGH")))
def test_the_rungs_are_a_permutation_and_retiring_only_closes_them_up(played, retired):
    plain, top_taken = [0, 1, 2], None
    for position, ((a,), (b,), score) in enumerate(played):
        winner, loser = (b, a) if score < 0.5 else (a, b)
        top = next((one for one in plain if ROSTER[one].name not in retired), None)
        plain += [one for one in (winner, loser) if one not in plain]
        if score != 0.5 and plain.index(winner) > plain.index(loser):
            plain.remove(winner)
            plain.insert(plain.index(loser), winner)
        if top != next((one for one in plain if ROSTER[one].name not in retired), None):
            top_taken = DAY + timedelta(position)
    results, players = results_of(played, range(len(played))), roster("ABC", "".join(retired))
    wanted = "".join(ROSTER[one].name for one in plain if ROSTER[one].name not in retired)
    assert order(results, players, after=99) == wanted
    assert challenge.ladder(results, players, DAY + timedelta(99)).top_since == top_taken


def test_two_rivals_can_trade_a_rung_without_end():
    assert order(history("D>C C>D " * 100 + "D>C E>C"), roster()) == "ABDEC"


def test_movement_is_against_a_week_before():
    rows = challenge.ladder(
        history("B>A D>A E<C", [0, 5, 5]), roster(), DAY + timedelta(7)
    ).board.rows
    assert [(row.player.name, row.movement) for row in rows] == [
        *(("B", 0), ("D", 2), ("A", -1), ("C", -1), ("E", None))
    ]


def test_reach_goes_by_the_list_as_shown():
    ladder = challenge.ladder(history(""), roster("ABCDEF", retired="D"), DAY)

    def reach(player):
        return ["".join(row.player.name for row in rows) for rows in ladder.within_reach(player, 2)]

    assert [reach(one) for one in (A, B, E, H)] == [
        ["", "BC"],
        ["A", "CE"],
        ["BC", "F"],
        ["EF", ""],
    ]


def test_a_result_names_the_rungs_that_it_changed():
    changes = challenge.changes(history("A>B E>C"), roster(), 1)
    assert [(one.player.name, *one[1:]) for one in changes] == [
        ("E", None, 3),
        ("C", 3, 4),
        ("D", 4, 5),
    ]
    assert challenge.changes(history("A>B"), roster(), 0) == []


def test_a_win_by_someone_who_has_since_retired_takes_the_top_from_nobody():
    ladder = challenge.ladder(history("D>A"), roster(retired="D"), DAY)
    assert (ladder.board.rows[0].player.name, ladder.top_since) == ("A", None)
