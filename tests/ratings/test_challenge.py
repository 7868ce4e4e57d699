from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from ratings import challenge
from ratings.challenge import Placing
from tests.ratings.histories import DAY, ROSTER, A, B, C, D, E, F, H, games, history, results_of


def roster(retired=""):
    return {number: one._replace(retired=one.name in retired) for number, one in ROSTER.items()}


def opening(names="ABCD"):
    ids = {player.name: player.id for player in ROSTER.values()}
    return [Placing(challenge.OPENING_DAY, 0, [ids[name] for name in names])]


def ladder_after(results, days=0, placings=(), first="ABCD", retired="", **more):
    placings = [*opening(first), *placings]
    return challenge.ladder(results, roster(retired), DAY + timedelta(days), placings, **more)


def order(results, **more):
    return "".join(row.player.name for row in ladder_after(results, **more).board.rows)


def test_the_worked_example():
    steps = ["", "D>B", "D>B A>C", "D>B A>C E>B"]
    assert [order(history(text)) for text in steps] == ["ABCD", "ADBC", "ADBC", "ADEBC"]
    f_is_placed_second = Placing(DAY, 3, [F], rung=2)
    assert order(history(steps[-1]), placings=[f_is_placed_second]) == "AFDEBC"


def test_newcomers_join_winner_first_or_in_a_draw_side_a_first():
    assert order(history("A<B D=C"), first="") == "BADC"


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
    results = results_of(played, range(len(played)))
    club = {"first": "ABC", "retired": "".join(retired), "days": 99}
    wanted = "".join(ROSTER[one].name for one in plain if ROSTER[one].name not in retired)
    assert order(results, **club) == wanted
    assert ladder_after(results, **club).top_since == top_taken


def test_two_rivals_can_trade_a_rung_without_end():
    assert order(history("D>C C>D " * 100 + "D>C E>C")) == "ABDEC"


def test_movement_is_against_a_week_before():
    rows = ladder_after(history("B>A D>A E<C", [0, 5, 5]), 7).board.rows
    assert [(row.player.name, row.movement) for row in rows] == [
        *(("B", 0), ("D", 2), ("A", -1), ("C", -1), ("E", None))
    ]


def test_reach_goes_by_the_list_as_shown():
    ladder = ladder_after(history(""), first="ABCDEF", retired="D")

    def reach(player):
        return ["".join(row.player.name for row in rows) for rows in ladder.within_reach(player, 2)]

    assert [reach(one) for one in (A, B, E, H)] == [
        ["", "BC"],
        ["A", "CE"],
        ["BC", "F"],
        ["EF", ""],
    ]


def test_a_result_names_the_rungs_that_it_changed():
    changes = challenge.changes(history("A>B E>C"), roster(), 1, opening())
    assert [(one.player.name, *one[1:]) for one in changes] == [
        ("E", None, 3),
        ("C", 3, 4),
        ("D", 4, 5),
    ]
    assert challenge.changes(history("A>B"), roster(), 0, opening()) == []


def test_a_win_by_someone_who_has_since_retired_takes_the_top_from_nobody():
    ladder = ladder_after(history("D>A"), retired="D")
    assert (ladder.board.rows[0].player.name, ladder.top_since) == ("A", None)
    assert not ladder.top_from_the_start


def test_the_top_is_held_from_the_start_only_if_nobody_else_ever_had_it():
    def top(players, placings=()):
        ladder = challenge.ladder(
            history("D>C"), players, DAY + timedelta(5), [*opening(), *placings]
        )
        return ladder.top_since, ladder.top_from_the_start

    later = DAY + timedelta(2)
    assert top(roster()) == (None, True)
    assert top(roster(), [Placing(later, 1, [A, D])]) == (None, True)
    assert top(roster(), [Placing(later, 1, [D])]) == (later, False)
    assert top(roster(), [Placing(later, 1, [], taken_off=[A])]) == (later, False)
    assert top(roster(retired="A")) == (None, False)


@st.composite
def placed_histories(draw):
    """One game a day, and placings that each follow their day's game."""
    played = draw(games(1))
    placings = []
    for day in sorted(draw(st.lists(st.integers(0, 40), min_size=1, max_size=5))):
        players = draw(st.permutations(range(8)))
        placed, off = draw(st.integers(0, 8)), draw(st.integers(0, 2))
        position, rung = min(day + 1, len(played)), draw(st.integers(1, 9))
        taken_off = players[placed : placed + off]
        placings.append(Placing(DAY + timedelta(day), position, players[:placed], rung, taken_off))
    return played, placings


@given(placed_histories())
def test_with_placements_the_rungs_are_a_permutation_that_a_plain_list_gives_too(drawn):
    played, placings = drawn
    plain = [A, B, C]
    for position in range(len(played) + 1):
        for placing in placings:
            if placing.position == position:
                moved = [*placing.players, *placing.taken_off]
                plain = [player for player in plain if player not in moved]
                plain[placing.rung - 1 : placing.rung - 1] = placing.players
        if position < len(played):
            (a,), (b,), score = played[position]
            winner, loser = (b, a) if score < 0.5 else (a, b)
            plain += [player for player in (winner, loser) if player not in plain]
            if score != 0.5 and plain.index(winner) > plain.index(loser):
                plain.remove(winner)
                plain.insert(plain.index(loser), winner)
    results = results_of(played, range(len(played)))
    rows = ladder_after(results, 99, placings, first="ABC").rows
    assert [(row.rank, row.player.id) for row in rows] == list(enumerate(plain, 1))
    assert len(set(plain)) == len(rows)


@given(placed_histories(), st.integers(1, 10))
def test_a_placement_changes_no_earlier_day(drawn, days_before):
    played, placings = drawn
    results, day = results_of(played, range(len(played))), placings[-1].day - timedelta(days_before)
    with_it = challenge.ladder(results, roster(), day, placings)
    assert with_it == challenge.ladder(results, roster(), day, placings[:-1])


def test_the_away_and_the_absent_keep_their_rungs_and_use_up_no_reach():
    results, day = history("C>D A>E B>F", [0, 1, 1]), DAY + timedelta(90)
    away = {B: day, A: day - timedelta(1)}
    ladder = ladder_after(results, 90, first="ABCDEF", away=away)
    assert [row.player.id for row in ladder.rows if row.absent] == [C, D]
    assert [row.player.id for row in ladder.rows if row.away_until] == [B]
    assert [row.rank for row in ladder.within_reach(F, 2)[0]] == [1, 5]
    assert [row.rank for row in ladder.within_reach(A, 2)[1]] == [5, 6]
    assert ladder.within_reach(B, 2)[1] == []


def test_someone_who_is_yet_to_play_is_absent_90_days_after_being_placed():
    placings = [Placing(DAY + timedelta(10), 1, [F])]
    tops = [ladder_after(history("A>B"), days, placings).rows[0] for days in (99, 100)]
    assert [row.absent for row in tops] == [False, True]
