"""What the question about the same game shows, and what each answer does."""

from datetime import timedelta

import pytest

from ladder.models import Match
from ladder.models.records import Result
from tests.club import buttons, by_name, filled, press, words
from tests.ladder.admin.using import record
from tests.ladder.recording.answering import ANOTHER, KEEP, MINE, SAME, about, answer, answers
from tests.ladder.reporting.playing import report, respond, stored


def test_nothing_is_said_to_be_in_before_the_answer_and_the_differences_are_marked(ada, bo):
    report(ada, "lost", "Bo", score="1-3", casual="on")
    asked = report(bo, "won", "Ada", score="3-2")
    assert (
        "Yours is not saved yet. Yours Bo beat Ada 3-2 · General · Ranked · Friday 20 March, 19:00 "
        "Stored Bo beat Ada 3-1 · General · Casual · Friday 20 March, 19:00 Ada reported it"
    ) in words(asked)
    marked = [part.partition("<")[0] for part in asked.text.split("<mark>")[1:]]
    assert marked == ["3-2", "Ranked", "3-1", "Casual"]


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


def test_an_answer_covers_only_what_its_page_showed(ada, bo, boss):
    report(ada, "won", "Bo")
    questions = report(bo, "won", "Ada"), record(boss, "Bo", "Ada")
    press(bo, questions[0], ANOTHER)
    again = press(boss, questions[1], ANOTHER)
    assert (about(again), len(stored())) == ([Match.objects.latest("id").pk], 2)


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


def test_the_closest_candidate_comes_first(ada, bo):
    report(ada, "won", "Bo")
    report(ada, "lost", "Bo")
    assert about(report(bo, "won", "Ada"))[0] == Match.objects.latest("id").pk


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
