from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from threading import Barrier

import pytest
from django.db import connection

from ladder.models import Match
from ladder.trail.models import Edit
from tests.club import (
    buttons,
    by_name,
    filled,
    play,
    player,
    press,
    words,
)
from tests.environment import fix
from tests.ladder.reporting.playing import report, report_form, respond, stored


def test_a_report_counts_at_once_and_shows_the_changes_and_the_reporter(ada):
    assert "Bo +16.0 beat Ada −16.0 Reported by Ada." in words(report(ada, "lost", "Bo"))
    assert by_name() == {"Bo": 1216, "Ada": 1184}
    assert "Reported by Ada." in words(Match.objects.get().get_absolute_url())
    assert Edit.objects.latest("id").author_name == "Ada"


def test_doubles_casual_game_score_and_day(ada):
    play("Cy", "Di", game="Pool")
    play("Cy", "Di", game="Darts")
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    ticks = dict.fromkeys(("doubles", "casual"), "on") | {"day": "2026-03-13"}
    report(ada, "lost", "Bo", game="Pool", score="5-8", **partners, **ticks)
    match = Match.objects.latest("id")
    assert (str(match), match.game, match.score) == ("Bo & Di beat Ada & Cy", "Pool", "5-8")
    assert (match.ranked, match.played_on) == (False, date(2026, 3, 13))


@pytest.mark.parametrize(
    "edit",
    [
        lambda: {"opponent": player("Ada").pk},
        lambda: {"other_opponent": player("Cy").pk},
        lambda: {"doubles": "on", "partner": player("Ada").pk, "second_opponent": player("Cy").pk},
        lambda: {"doubles": "on", "partner": player("Bo").pk, "second_opponent": player("Cy").pk},
        lambda: {"outcome": "7"},
        lambda: {"game": "Invented"},
        lambda: {"day": "2026-03-12"},
        lambda: {"opponent": "9" * 5000},
        lambda: {"score": "3-11"},
    ],
)
def test_a_form_that_makes_no_sense_saves_nothing_and_says_so(ada, edit, settings):
    fix(settings, GAMES="Chess")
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
    assert [one.name for one in ada.get("/me/").context["form"].likely_opponents] == [*"KJIHGFED"]


@pytest.mark.parametrize(("button", "day"), [("Today", 21), ("Friday 20", 20)])
def test_a_page_from_yesterday_asks_which_day_is_meant(ada, time_machine, button, day):
    sent = report_form(ada, "won", "Bo")
    time_machine.shift(timedelta(1))
    asked = ada.post("/me/", sent)
    assert [one["words"] for one in buttons(asked)] == [
        "Today · Saturday 21 March",
        "Friday 20 March",
    ]
    assert stored() == []
    press(ada, asked, button)
    assert Match.objects.get().played_on == date(2026, 3, day)


def test_a_result_that_is_dated_days_ahead_is_listed(ada):
    play("Ada", "Bo", on="2026-03-25")
    assert "Ada beat Bo" in words(ada.get("/me/"))


def test_the_bar_opens_me_on_a_game_that_is_mine_and_the_tabs_on_any(ada, settings):
    fix(settings, GAMES="Table tennis, Squash")
    play("Ada", "Bo", game="Squash")
    page = ada.get(ada.get("/").context["sections"]()["me"].href)
    assert filled(page)["game"] == ["Squash"]
    tab = page.context["navigation"].games()[0]
    assert filled(ada.get(tab.href))["game"] == ["Table tennis"]
    play("Ada", "Bo", game="Table tennis")
    assert filled(ada.get(ada.get("/").context["sections"]()["me"].href))["game"] == [
        "Table tennis"
    ]
