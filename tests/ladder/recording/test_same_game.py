"""One game is stored once, by whichever doors it comes."""

from datetime import timedelta

import pytest

from ladder.models import Match
from ladder.models.records import Result
from tests.club import buttons, by_name, filled, import_text, play, player, press, words
from tests.ladder.admin.using import RECORD, RESULTS, entry, record
from tests.ladder.reporting.playing import phone_of, report, report_form, respond, stored
from tests.ladder.tonight.running import night, on, start, tap

SAME, ANOTHER, KEEP, MINE = "The same game", "Another game", "Keep the stored", "Mine is right"


def is_asked(response):
    return "Is this the same game?" in words(response)


def about(response):
    """The stored results that the page asks about."""
    return [choice.case.match.pk for choice in response.context["question"].choices]


def answer(client, page, *labels):
    for label in labels:
        page = press(client, page, label)
    return page


def answers(page):
    return [button["words"] for button in buttons(page)]


@pytest.fixture
def two_games():
    for game in ("Chess", "Go"):
        play("Eve", "Flo", game=game)


def test_a_best_of_three_that_both_players_report_is_three_results(ada, bo):
    report(ada, "won", "Bo", score="11-5")
    press(bo, report(bo, "lost", "Ada"), SAME)
    assert not is_asked(report(bo, "won", "Ada", score="11-9"))
    assert not is_asked(report(bo, "lost", "Ada", score="3-11"))
    assert stored() == ["Ada beat Bo", "Bo beat Ada", "Ada beat Bo"]


def test_nothing_is_said_to_be_in_before_the_answer_and_the_differences_are_marked(ada, bo):
    report(ada, "lost", "Bo", score="1-3", casual="on")
    asked = report(bo, "won", "Ada", score="3-2")
    assert (
        "Yours is not saved yet. Yours Bo beat Ada 3-2 · General · Ranked · Friday 20 March, 19:00 "
        "Stored Bo beat Ada 3-1 · General · Casual · Friday 20 March, 19:00 Ada reported it"
    ) in words(asked)
    marked = [part.partition("<")[0] for part in asked.text.split("<mark>")[1:]]
    assert marked == ["3-2", "Ranked", "3-1", "Casual"]


@pytest.mark.parametrize(
    ("minutes", "differing", "asks"),
    [
        (290, {}, True),
        (719, {"day": "2026-03-19"}, True),
        (721, {"day": "2026-03-19"}, True),
        (1, {"day": "2026-03-18"}, False),
        (14, {"game": "Go"}, True),
        (16, {"game": "Go"}, False),
        (1, {"game": "Go", "day": "2026-03-19"}, False),
    ],
)
def test_which_results_are_candidates(ada, bo, two_games, time_machine, minutes, differing, asks):
    time_machine.move_to("2026-03-20 06:00+00:00", tick=False)
    report(ada, "won", "Bo", game="Chess")
    time_machine.shift(timedelta(minutes=minutes))
    assert is_asked(report(bo, "lost", "Ada", **{"game": "Chess"} | differing)) == asks


def test_a_game_that_is_reported_before_midnight_and_entered_after_it_is_one(
    ada, boss, time_machine
):
    time_machine.move_to("2026-03-20 22:58+00:00", tick=False)
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(minutes=4))
    done = press(boss, record(boss, "Ada", "Bo"), SAME)
    assert (Match.objects.get().played_on.day, buttons(done, "Undo")) == (20, [])


def test_confirming_fills_in_what_the_stored_result_lacks(ada, boss):
    report(ada, "lost", "Bo", score="1-3")
    press(boss, record(boss, "Bo", "Ada", score="11-5 9-11 11-7 11-8", white="a", moves=40), SAME)
    assert Match.objects.values_list("score", "white", "moves").get() == (
        "5-11 11-9 7-11 8-11",
        "b",
        40,
    )


def test_another_outcome_is_a_dispute_from_a_scorekeeper_and_a_correction_from_an_admin(
    ada, scorekeeper, boss
):
    report(ada, "won", "Bo")
    answer(scorekeeper, record(scorekeeper, "Bo", "Ada"), SAME, MINE)
    assert (by_name(), "An organiser says that it is wrong" in words(ada.get("/me/"))) == ({}, True)
    answer(boss, record(boss, "Bo", "Ada"), SAME, MINE)
    assert (stored(), by_name()["Bo"]) == (["Bo beat Ada"], 1216)


def test_a_wrong_tap_can_give_way_to_the_stored_result(ada, bo):
    report(ada, "won", "Bo")
    answer(bo, report(bo, "won", "Ada"), SAME, KEEP)
    assert (stored(), by_name()["Ada"]) == (["Ada beat Bo"], 1216)


def test_ones_own_casual_report_can_be_made_ranked_and_anothers_disputed(ada, bo):
    report(ada, "won", "Bo", casual="on", score="11-7")
    answer(ada, report(ada, "won", "Bo", score="11-7"), SAME, MINE)
    assert by_name() == {"Ada": 1216, "Bo": 1184}
    answer(bo, report(bo, "lost", "Ada", casual="on", day="2026-03-19"), SAME, MINE)
    press(ada, ada.get("/me/"), "Accept that")
    match = Match.objects.get()
    assert (match.ranked, match.disputed, match.played_on.day) == (False, False, 19)


@pytest.mark.parametrize(("minutes", "asks"), [(9, True), (11, False)])
def test_ones_own_last_entry_is_a_candidate_for_ten_minutes(boss, time_machine, minutes, asks):
    form = entry(boss, "Ada", "Bo")
    assert boss.post(RECORD, form).url == boss.post(RECORD, form).url
    time_machine.shift(timedelta(minutes=minutes))
    assert is_asked(record(boss, "Ada", "Bo")) == asks


def test_ones_own_entry_is_no_candidate_once_another_has_followed(boss):
    for sides in (("Ada", "Bo"), ("Cy", "Di"), ("Ada", "Bo")):
        record(boss, *sides)
    assert len(stored()) == 3


def test_back_and_another_tap_is_asked_about_even_after_a_confirmation(ada, bo, time_machine):
    report(ada, "won", "Bo")
    sent = report_form(bo, "lost", "Ada")
    press(bo, bo.post("/me/", sent), SAME)
    time_machine.shift(timedelta(hours=1))
    assert is_asked(bo.post("/me/", sent))


def test_after_one_other_game_that_day_another_winner_is_not_asked_about(ada, bo, time_machine):
    report(ada, "won", "Bo")
    press(bo, report(bo, "won", "Ada"), ANOTHER)
    time_machine.shift(timedelta(minutes=20))
    assert not is_asked(report(bo, "won", "Ada"))


def test_a_game_of_another_day_that_was_never_asked_about_still_is(ada, bo):
    report(ada, "won", "Bo", day="2026-03-16")
    report(bo, "won", "Ada")
    assert is_asked(report(bo, "lost", "Ada", day="2026-03-16"))


def test_an_answer_covers_only_what_its_page_showed(ada, bo, boss):
    report(ada, "won", "Bo")
    questions = report(bo, "won", "Ada"), record(boss, "Bo", "Ada")
    press(bo, questions[0], ANOTHER)
    again = press(boss, questions[1], ANOTHER)
    assert (about(again), len(stored())) == ([Match.objects.latest("id").pk], 2)


def test_a_partner_who_reports_too_is_asked(ada):
    report(ada, "won", "Bo", doubles="on", partner=player("Cy").pk, second_opponent=player("Di").pk)
    others = {"partner": player("Ada").pk, "second_opponent": player("Bo").pk}
    assert is_asked(report(phone_of("Cy"), "won", "Di", doubles="on", **others))


def test_the_long_form_asks_too(ada, boss):
    report(ada, "won", "Bo")
    seats = {"player_a": player("Bo").pk, "player_b": player("Ada").pk, "outcome": "0"}
    asked = boss.post(f"{RESULTS}add/", filled(boss.get(f"{RESULTS}add/")) | seats)
    assert "added" not in words(press(boss, asked, SAME))
    assert stored() == ["Ada beat Bo"]


@pytest.mark.parametrize("more", [{"casual": "on"}, {"day": "2026-03-19"}])
def test_a_board_asks_about_a_report_that_differs_and_then_shows_it(ada, boss, more):
    start(boss, "Ada", "Bo")
    report(ada, "drew", "Bo", **more)
    answer(boss, tap(boss, on(night().boards[0], won="draw")), SAME, *[KEEP] * ("casual" in more))
    assert night().boards[0].result_id == Match.objects.get().pk


def test_a_board_asks_about_a_game_from_before_its_pairing(ada, boss):
    report(ada, "drew", "Bo")
    start(boss, "Ada", "Bo")
    press(boss, tap(boss, on(night().boards[0], won="draw")), ANOTHER)
    assert len(stored()) == 2


def test_a_game_that_was_called_another_is_asked_about_when_its_own_turn_comes(ada, bo):
    """Ada reports only the second game, and then Bo reports both."""
    report(ada, "won", "Bo")
    press(bo, report(bo, "won", "Ada"), ANOTHER)
    assert Match.objects.earliest("id").pk in about(report(bo, "lost", "Ada"))


def test_back_and_the_other_answer_leaves_one_result(ada, bo):
    report(ada, "won", "Bo")
    asked = report(bo, "lost", "Ada")
    press(bo, asked, ANOTHER)
    press(bo, asked, SAME)
    assert stored() == ["Ada beat Bo"]


def test_a_slip_is_not_saved_when_the_stored_result_has_gone(ada, bo):
    page = report(ada, "won", "Bo")
    asked = report(bo, "won", "Ada")
    press(ada, page, "Take it back")
    assert "has just gone" in words(press(bo, asked, SAME))
    assert stored() == []


def test_confirming_and_then_reporting_the_same_game_is_asked_about(ada, bo):
    report(ada, "won", "Bo")
    press(bo, bo.get("/me/"), "That’s right")
    assert is_asked(report(bo, "lost", "Ada"))


def test_the_closest_candidate_comes_first(ada, bo):
    report(ada, "won", "Bo")
    report(ada, "lost", "Bo")
    assert about(report(bo, "won", "Ada"))[0] == Match.objects.latest("id").pk


def test_a_win_and_then_a_loss_are_two_games(ada):
    report(ada, "won", "Bo", score="11-7")
    assert not is_asked(report(ada, "lost", "Bo", score="9-11"))
    assert not is_asked(report(ada, "won", "Bo"))


def test_each_reports_their_wins_unasked_and_the_next_morning_is_asked(ada, bo, time_machine):
    for phone, opponent, score in ((ada, "Bo", "11-7"), (bo, "Ada", "11-9"), (ada, "Bo", "11-5")):
        assert not is_asked(report(phone, "won", opponent, score=score))
    time_machine.shift(timedelta(hours=13, minutes=30))
    asked = report(bo, "lost", "Ada", score="5-11")
    assert about(asked)[0] == Match.objects.latest("id").pk
    assert answers(asked) == [SAME, "Another game: save it too", "It is this one"]
    press(bo, asked, SAME)
    assert [match.played_on.day for match in Match.objects.all()] == [20] * 3


def test_a_best_of_three_that_both_report_takes_one_question_a_game(ada, bo):
    for own, other, a, b in (
        ("won", "lost", 11, 7),
        ("lost", "won", 9, 11),
        ("won", "lost", 11, 5),
    ):
        assert not is_asked(report(ada, own, "Bo", score=f"{a}-{b}"))
        asked = report(bo, other, "Ada", score=f"{b}-{a}")
        assert answers(asked) == [SAME, "Another game: save it too"]
        press(bo, asked, SAME)
    assert len(stored()) == 3


@pytest.mark.parametrize(
    ("score", "other", "asks"),
    [("11-7", "11-7", True), ("11-7", "", True), ("B+R", "b+r", True), ("B+R", "W+3.5", False)],
)
def test_two_winners_are_asked_about_unless_the_scores_differ(ada, bo, score, other, asks):
    report(ada, "won", "Bo", score=score)
    page = report(bo, "won", "Ada", score=other)
    assert is_asked(page) == asks
    assert not asks or (answers(page)[0] == SAME) == (other == "11-7")


def test_only_a_player_is_asked_about_yesterdays_report_after_twelve_hours(ada, boss, time_machine):
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(hours=13))
    assert not is_asked(record(boss, "Ada", "Bo"))


def test_another_game_is_asked_about_only_between_reports_with_one_winner(ada, bo, boss, two_games):
    report(ada, "won", "Bo", game="Chess")
    assert not is_asked(report(ada, "won", "Bo", game="Go"))
    Match.objects.latest("id").delete()
    assert not is_asked(report(bo, "won", "Ada", game="Go"))
    said = import_text("date,game,winner,loser\n2026-03-20,Darts,Ada,Bo")
    assert "Imported 1 result" in said


@pytest.mark.parametrize(("a", "b", "asks"), [(11, 2, True), (3, 1, False), (1, 0, False)])
def test_a_confirmed_result_is_known_again_by_its_points(ada, bo, time_machine, a, b, asks):
    report(ada, "won", "Bo", score=f"{a}-{b}")
    press(bo, bo.get("/me/"), "That’s right")
    time_machine.shift(timedelta(minutes=11))
    assert is_asked(report(bo, "lost", "Ada", score=f"{b}-{a}")) == asks


def test_a_reporter_who_reports_the_objectors_version_settles_the_dispute(ada, bo, time_machine):
    report(ada, "won", "Bo", score="11-7")
    respond(bo, Match.objects.get(), "dispute", claim="0")
    time_machine.shift(timedelta(hours=2))
    asked = report(ada, "lost", "Bo", score="9-11")
    assert ("Bo says: Bo beat Ada." in words(asked), answers(asked)[0]) == (True, SAME)
    answer(ada, asked, SAME, MINE)
    assert (by_name()["Bo"], Match.objects.get().score) == (1216, "9-11")


def test_an_objector_who_reports_too_keeps_the_dispute_and_its_reason(ada, bo):
    report(ada, "won", "Bo")
    page = press(bo, bo.get("/me/"), "That’s wrong")
    bo.post(page.wsgi_request.path, filled(page) | {"claim": "0", "reason": "I won the last"})
    asked = report(bo, "won", "Ada", score="11-9")
    press(bo, asked, buttons(asked)[0])
    match = Match.objects.get()
    assert (match.claim, match.dispute_reason) == ({"result": 0, "score": "9-11"}, "I won the last")


@pytest.mark.parametrize("who", ["boss", "scorekeeper", "bo"])
def test_replacing_or_disputing_says_what_goes_and_has_undo(ada, request, who):
    client = request.getfixturevalue(who)
    report(ada, "won", "Bo", score="11-7")
    before = Result.of(Match.objects.get())
    asked = report(client, "won", "Ada") if who == "bo" else record(client, "Bo", "Ada")
    second_step = press(client, asked, SAME)
    assert ("“Ada beat Bo”, then goes" if who == "boss" else "counts nowhere") in words(second_step)
    assert (answers(second_step)[0], Result.of(Match.objects.get())) == (f"{KEEP} one", before)
    done = press(client, second_step, MINE)
    assert by_name().get("Ada") != 1216
    press(client, done, "Undo")
    assert Result.of(Match.objects.get()) == before


def test_a_player_cannot_undo_once_the_other_side_has_answered(ada, bo):
    report(ada, "won", "Bo")
    done = answer(bo, report(bo, "won", "Ada"), SAME, MINE)
    press(ada, ada.get("/me/"), "Accept that")
    assert "can’t do that" in words(press(bo, done, "Undo"))
    assert stored() == ["Bo beat Ada"]


def test_the_same_points_are_asked_about_the_next_morning_whoever_enters_them(
    ada, scorekeeper, time_machine
):
    report(ada, "won", "Bo", score="11-2")
    time_machine.shift(timedelta(hours=13))
    assert is_asked(record(scorekeeper, "Ada", "Bo", score="11-2"))


def test_a_third_game_after_the_others_win_is_likelier_another(ada, bo):
    report(ada, "won", "Bo")
    assert answers(report(ada, "won", "Bo"))[0] == SAME
    press(bo, report(bo, "won", "Ada"), ANOTHER)
    assert answers(report(ada, "won", "Bo"))[0].startswith(ANOTHER)


@pytest.mark.parametrize("fields", [{"event": "Cup"}, {"settled_for": ["player:2"]}])
def test_another_winner_of_an_events_or_a_settled_game_is_likelier_the_same(ada, bo, fields):
    report(ada, "won", "Bo")
    Match.objects.update(**fields)
    assert answers(report(bo, "won", "Ada"))[0] == SAME


def test_of_two_with_the_same_points_the_unconfirmed_one_is_offered(ada, bo):
    report(ada, "won", "Bo", score="11-7")
    press(ada, report(ada, "won", "Bo", score="11-7"), ANOTHER)
    for _game in range(2):
        press(bo, report(bo, "lost", "Ada", score="7-11"), SAME)
    assert [len(match.confirmed_by) for match in Match.objects.all()] == [1, 1]


def test_back_mends_a_mistaken_another_game_with_another_winner(ada, bo):
    report(ada, "won", "Bo")
    asked = report(bo, "won", "Ada")
    press(bo, asked, ANOTHER)
    answer(bo, asked, SAME, KEEP)
    assert stored() == ["Ada beat Bo"]


def test_the_question_marks_stones_that_differ(ada, boss):
    report(ada, "won", "Bo", new_game="Go", handicap=5)
    assert "<mark>Stones: 2</mark>" in record(boss, "Ada", "Bo", handicap=2).text


@pytest.mark.parametrize(("score", "is_saved"), [("B+R", False), ("w+3.5", True)])
def test_a_go_score_that_names_the_losers_colour_is_asked_about(ada, score, is_saved):
    report(ada, "won", "Bo", new_game="Go", white="a", score=score)
    assert Match.objects.exists() == is_saved
