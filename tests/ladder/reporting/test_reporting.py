from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from threading import Barrier

import pytest
from django.db import connection

from ladder.models import Match
from ladder.trail.models import Edit
from tests.club import (
    by_name,
    filled,
    play,
    player,
    words,
)
from tests.ladder.admin.using import act, record
from tests.ladder.reporting.playing import as_another_game, report, report_form, respond, stored


def test_a_report_counts_at_once_and_shows_the_changes_and_the_reporter(ada):
    assert "Bo +16.0 beat Ada −16.0 Reported by Ada." in words(report(ada, "lost", "Bo"))
    assert by_name() == {"Bo": 1216, "Ada": 1184}
    assert "Reported by Ada." in words(Match.objects.get().get_absolute_url())
    assert Edit.objects.latest("id").author_name == "Ada"


def test_doubles_casual_game_score_and_yesterday(ada):
    play("Cy", "Di", game="Pool")
    play("Cy", "Di", game="Darts")
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    ticks = dict.fromkeys(("doubles", "casual", "yesterday"), "on")
    report(ada, "lost", "Bo", game="Pool", score="5-8", **partners, **ticks)
    match = Match.objects.latest("id")
    assert (str(match), match.game, match.score) == ("Bo & Di beat Ada & Cy", "Pool", "5-8")
    assert (match.ranked, match.played_on) == (False, date(2026, 3, 19))


@pytest.mark.parametrize(
    "edit",
    [
        lambda: {"opponent": player("Ada").pk},
        lambda: {"other_opponent": player("Cy").pk},
        lambda: {"doubles": "on", "partner": player("Ada").pk, "second_opponent": player("Cy").pk},
        lambda: {"doubles": "on", "partner": player("Bo").pk, "second_opponent": player("Cy").pk},
        lambda: {"outcome": "7"},
        lambda: {"game": "Invented"},
        lambda: {"opened_on": "2020-01-01"},
        lambda: {"score": "3-11"},
    ],
)
def test_a_form_that_makes_no_sense_saves_nothing_and_says_so(ada, edit):
    sent = report_form(ada, "won", "Bo") | edit()
    assert "Nothing was saved." in words(ada.post("/me/", sent))
    assert stored() == []


def test_no_edit_of_a_form_writes_another_players_game(ada, bo, client):
    cy, di = player("Cy").pk, player("Di").pk
    forged = dict.fromkeys(("player", "player_a", "winner", "partner"), cy)
    report(ada, "won", "Di", **forged, player_b=di, walkover="on", notes="x")
    match = Match.objects.get()
    assert (str(match), match.walkover, match.notes) == ("Ada beat Di", False, "")
    for action in ("withdraw", "dispute", "relent", "uphold"):
        assert "You can’t do that" in words(respond(bo, match, action))
    assert client.post("/me/", report_form(ada, "won", "Bo")).status_code == 403
    assert by_name() == {"Ada": 1216, "Di": 1184}


def test_a_double_tap_saves_once_and_a_lost_reply_is_asked_about(ada):
    sent = report_form(ada, "won", "Bo")
    assert ada.post("/me/", sent).url == ada.post("/me/", sent).url
    assert "That game is in already" in words(report(ada, "won", "Bo"))
    assert stored() == ["Ada beat Bo"]


def test_a_page_from_yesterday_asks_before_it_saves(ada, time_machine):
    sent = report_form(ada, "won", "Bo")
    time_machine.shift(timedelta(1))
    asked = ada.post("/me/", sent)
    assert "it is now Saturday 21 March" in words(asked)
    ada.post("/me/", filled(asked) | {"outcome": "1"})
    assert Match.objects.get().played_on == date(2026, 3, 21)


@pytest.mark.parametrize("hours", [0, 4, 5.5], ids=["at once", "later", "after midnight"])
def test_both_sides_reports_are_stored_once_and_a_rematch_is_a_tap_away(
    ada, bo, time_machine, hours
):
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(hours=hours))
    asked = report(bo, "lost", "Ada")
    assert stored() == ["Ada beat Bo"]
    as_another_game(bo, asked)
    assert stored() == ["Ada beat Bo"] * 2


def test_a_rematch_that_both_report_is_stored_once_too(ada, bo):
    report(ada, "won", "Bo")
    questions = report(ada, "won", "Bo"), report(bo, "lost", "Ada")
    as_another_game(ada, questions[0])
    assert "in already" in words(as_another_game(bo, questions[1]))
    assert len(stored()) == 2


def test_different_winners_are_asked_whether_it_is_the_same_game(ada, bo):
    report(ada, "won", "Bo")
    asked = report(bo, "won", "Ada")
    assert "Is this the same game? Ada beat Bo" in words(asked)
    assert "That’s wrong" in words(asked)
    as_another_game(bo, asked)
    assert stored() == ["Ada beat Bo", "Bo beat Ada"]


def test_an_organiser_and_a_player_are_each_told_of_the_others_entry(ada, boss, time_machine):
    report(ada, "won", "Bo")
    record(boss, "Ada", "Cy")
    time_machine.shift(timedelta(hours=2))
    assert "Save as a rematch" in words(record(boss, "Ada", "Bo"))
    assert "in already" in words(report(ada, "won", "Cy"))
    assert len(stored()) == 2


@pytest.mark.django_db(transaction=True)
def test_reports_at_the_same_moment_are_stored_once(ada, bo):
    forms = [(ada, report_form(ada, "won", "Bo")), (bo, report_form(bo, "lost", "Ada"))]
    together = Barrier(2)

    def send(phone, sent):
        together.wait()
        try:
            return phone.post("/me/", sent).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as phones:
        assert sorted(phones.map(lambda one: send(*one), forms)) == [200, 302]
    assert stored() == ["Ada beat Bo"]


def test_reports_have_a_daily_limit(ada, monkeypatch, time_machine):
    time_machine.shift(timedelta(1))
    monkeypatch.setattr("ladder.recording.allowances.MOST_REPORTS_A_DAY", 1)
    report(ada, "won", "Bo")
    assert "limit of 1 reports a day" in words(report(ada, "won", "Cy"))
    time_machine.shift(timedelta(1))
    report(ada, "won", "Cy")
    assert len(stored()) == 2


def test_recent_opponents_come_first(ada):
    for name in "BCDEFGHIJK":
        play("Ada", name)
    play("B", "C")
    assert [one.name for one in ada.get("/me/").context["form"].recent_opponents] == [*"KJIHGFED"]


def test_two_players_who_give_a_midnight_game_different_days_are_asked(ada, bo, time_machine):
    time_machine.move_to("2026-03-20 23:02+00:00", tick=False)
    report(ada, "won", "Bo")
    assert "in already" in words(report(bo, "lost", "Ada", yesterday="on"))


def test_every_game_that_it_may_be_is_shown(ada, bo):
    report(ada, "lost", "Bo")
    report(ada, "won", "Bo")
    text = words(report(bo, "won", "Ada"))
    assert "Is this the same game? Bo beat Ada" in text
    assert "Ada beat Bo" in text


def test_a_second_outcome_from_the_same_page_is_asked_about(ada):
    sent = report_form(ada, "won", "Bo")
    ada.post("/me/", sent)
    assert "Take it back Yours is not saved" in words(ada.post("/me/", sent | {"outcome": "0"}))
    assert stored() == ["Ada beat Bo"]


def test_a_page_from_before_the_game_was_renamed_offers_the_new_name(ada, boss):
    old = play("Cy", "Di", game="Pool")
    sent = report_form(ada, "won", "Bo")
    act(boss, "move", [old], game="Billiards")
    assert '<option value="Billiards">' in ada.post("/me/", sent).text
