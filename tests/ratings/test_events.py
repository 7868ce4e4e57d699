"""An event's table. The expected tie-breaks are worked by hand from the articles of C.07."""

from datetime import date

from ratings.events import ALL_PLAY_ALL, SWISS, EventResult, table, with_rounds
from ratings.results import Entrant

NAMES = ("Ann", "Bo", "Cy", "Di", "Eli", "Fay")
ROSTER = {number: Entrant(number, name, name.lower()) for number, name in enumerate(NAMES, 1)}
SCORES = {">": 1.0, "=": 0.5, "+": 1.0, "?": None}


def side(name):
    return (NAMES.index(name) + 1,)


def result(text, round_=0, day=None):
    """ "Ann > Bo" is a win, = a draw, + a walkover and ? undecided. "Ann 0.5" is a bye."""
    match text.split():
        case name, points:
            return EventResult(round_, side(name), (), float(points), day=day)
        case a, sign, b:
            return EventResult(round_, side(a), side(b), SCORES[sign], sign == "+", day=day)


def played(*rounds, **rules):
    results = [
        result(text, number) for number, texts in enumerate(rounds, 1) for text in texts.split(",")
    ]
    return table(results, ROSTER, **rules)


def column(found, name):
    return {row.players[0].name: getattr(row, name) for row in found.rows}


def test_the_worked_example():
    found = played("Ann > Bo, Cy = Di", "Ann > Di, Bo > Cy", "Cy > Ann, Bo > Di")
    assert list(column(found, "points").items()) == [
        ("Ann", 2),
        ("Bo", 2),
        ("Cy", 1.5),
        ("Di", 0.5),
    ]
    assert [row.rank for row in found.rows] == [1, 2, 3, 4]
    assert [row.sonneborn_berger for row in found.rows] == [2.5, 2, 2.25, 0.75]
    assert found.tie_breaks == ("sonneborn_berger", "wins")


def test_their_own_game_comes_before_any_sum():
    found = played("Bo > Ann, Cy > Di", "Ann > Cy, Eli = Fay", "Cy > Eli", "Cy > Fay")
    assert column(found, "buchholz")["Ann"] > column(found, "buchholz")["Bo"]
    assert list(column(found, "rank"))[:3] == ["Cy", "Bo", "Ann"]


def test_a_walkover_settles_a_tie_only_where_everyone_has_met():
    swiss = played("Bo + Ann, Cy > Di", "Ann > Cy, Eli = Fay", "Cy > Eli", "Cy > Fay")
    assert list(column(swiss, "rank"))[:3] == ["Cy", "Ann", "Bo"]
    all_play_all = played("Bo + Ann, Cy = Di", "Ann > Cy, Bo > Di", "Ann > Di, Cy > Bo")
    assert list(column(all_play_all, "rank"))[:2] == ["Bo", "Ann"]


def test_a_tie_that_nothing_settles_shares_its_rank():
    found = played("Ann > Bo", "Bo > Cy", "Cy > Ann")
    assert column(found, "rank") == {"Ann": 1, "Bo": 1, "Cy": 1}


def test_a_bye_is_a_game_against_ones_own_score_up_to_half_the_rounds():
    found = played(
        "Ann 1, Bo > Cy, Di > Eli", "Ann > Bo, Cy > Di, Eli 1", "Ann > Di, Bo > Eli, Cy 1"
    )
    assert column(found, "points") == {"Ann": 3, "Bo": 2, "Cy": 2, "Di": 1, "Eli": 1}
    # The dummy has 1½, not Ann's 3. Eli's has his own 1.
    assert column(found, "buchholz")["Ann"] == 1.5 + 2 + 1
    assert column(found, "buchholz")["Eli"] == 1 + 1 + 2
    assert column(found, "sonneborn_berger")["Eli"] == 1


def test_a_walkover_is_worth_no_more_than_the_opponent_who_gave_it():
    found = played("Ann + Bo, Cy > Di", "Ann > Cy, Bo = Di")
    assert column(found, "buchholz")["Ann"] == 0.5 + 1
    # Bo's dummy has his own ½. The round that he gave up is the one cut.
    assert column(found, "buchholz")["Bo"] == 0.5 + 0.5


def test_rounds_after_a_withdrawal_are_draws_to_the_opponents_alone():
    found = played("Ann > Bo, Cy > Di", "Ann > Cy", "Ann > Di")
    assert column(found, "points")["Bo"] == 0
    # Bo left after one round, and Cy after two. Di missed one and came back.
    assert column(found, "buchholz")["Ann"] == 1 + 1.5 + 0


def test_the_cut_takes_a_round_that_was_given_up_before_a_weaker_opponent():
    found = played("Ann > Bo, Cy > Di", "Ann 0.5, Di > Bo", "Ann > Cy, Eli > Bo")
    # Bo 0, the dummy 1½ and Cy 1.
    assert (column(found, "buchholz")["Ann"], column(found, "buchholz_cut")["Ann"]) == (2.5, 1)


def test_an_undecided_game_counts_for_nobody_but_holds_its_round():
    found = played("Ann > Bo", "Ann ? Cy")
    assert column(found, "points") == {"Ann": 1, "Bo": 0}
    assert (found.rounds, found.results[-1].round) == (1, 2)


def test_a_partial_score_is_a_whole_win():
    found = table([EventResult(1, (1,), (2,), 0.75)], ROSTER)
    assert column(found, "points") == {"Ann": 1, "Bo": 0}


def test_a_result_with_no_round_takes_one_that_both_have_free():
    first, second = date(2026, 3, 4), date(2026, 3, 11)
    results = [
        result("Ann > Bo", day=first),
        result("Ann > Cy", day=second),
        result("Eli > Fay", day=second),
        result("Bo > Di", 2, day=first),
        result("Cy > Di", day=date(2026, 3, 18)),
    ]
    rounds = {(one.a, one.b): one.round for one in with_rounds(results)}
    assert [rounds[one.a, one.b] for one in results] == [1, 2, 2, 2, 1]


def test_an_unfinished_all_play_all_never_goes_by_buchholz():
    rounds = ("Ann > Bo, Cy = Di", "Ann = Cy, Di > Bo")
    assert played(*rounds).kind == SWISS
    found = played(*rounds, kind=ALL_PLAY_ALL, tie_breaks=["buchholz"])
    assert (found.kind, found.everyone_has_met) == (ALL_PLAY_ALL, False)
    assert found.tie_breaks == ("sonneborn_berger", "wins")


def test_a_swiss_keeps_the_organisers_tie_breaks_when_everyone_has_met():
    order = ("sonneborn_berger", "buchholz", "buchholz_cut")
    assert played("Ann > Bo").kind == ALL_PLAY_ALL
    found = played("Ann > Bo", kind=SWISS, tie_breaks=order)
    assert (found.kind, found.tie_breaks, found.everyone_has_met) == (SWISS, order, True)


def test_a_bye_that_is_booked_ahead_changes_nothing_yet():
    first = "Ann > Bo, Cy = Di"
    found = played(first, "Bo 0.5, Eli 1, Ann ? Cy")
    assert (found.rows, found.round_numbers) == (played(first).rows, [1])
    assert result("Bo 0.5", 2) in found.results
    assert column(played(first, "Bo 0.5, Ann > Cy"), "points")["Bo"] == 0.5


def test_a_mistyped_round_is_only_one_more_round():
    first = [result("Ann > Bo", 1), result("Cy = Di", 1), result("Eli 1", 1)]
    found = table([*first, result("Ann > Cy", 999)], ROSTER)
    assert (found.rounds, found.round_numbers) == (2, [1, 999])
    meant = table([*first, result("Ann > Cy", 2)], ROSTER)
    assert column(found, "buchholz") == column(meant, "buchholz")
