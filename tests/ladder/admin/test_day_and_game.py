"""The entry form saves the day and game that it shows, and keeps those that were chosen."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from ladder.models import Match
from tests.club import filled, player, round_robin, words
from tests.conftest import signed_in
from tests.ladder.admin.using import RECORD, RESULTS, entry, record, shown, undo

TODAY, EARLIER = "2026-03-20", "2026-03-13"


def saved_day():
    return str(Match.objects.latest("id").played_on)


@pytest.mark.parametrize("meant", [TODAY, "2026-03-27"])
def test_a_form_left_open_for_a_week_asks_which_day_is_meant(boss, time_machine, meant):
    form = entry(boss, "Ada", "Bo")
    time_machine.shift(timedelta(7))
    asked = boss.post(RECORD, form)
    assert "Is Friday 20 March meant, or today?" in words(asked)
    assert (Match.objects.count(), shown(boss.get(RECORD))[0]) == (0, "2026-03-27")
    following = boss.post(RECORD, filled(asked) | {"meant_day": meant}, follow=True)
    assert saved_day() == shown(following)[0] == meant


def test_an_old_form_takes_todays_date(boss, time_machine):
    form = entry(boss, "Ada", "Bo")
    time_machine.shift(timedelta(7))
    boss.post(RECORD, form | {"day": "2026-03-27"})
    assert saved_day() == "2026-03-27"


def test_a_night_that_runs_past_midnight_stays_on_the_day_shown(boss, time_machine):
    form = entry(boss, "Ada", "Bo")
    time_machine.shift(timedelta(hours=5, minutes=10))
    assert "Fri 20 Mar 2026" in words(boss.post(RECORD, form, follow=True))
    assert saved_day() == shown(boss.get(RECORD))[0] == TODAY


def test_choices_follow_the_account_and_only_the_day_lapses(boss, deputy, time_machine):
    round_robin(game="Chess")
    record(boss, "Ada", "Bo", new_game="Go", day=EARLIER, board_size=13)
    laptop = signed_in(User.objects.get(username="boss"))
    assert shown(boss.get("/admin/")) == shown(laptop.get(RECORD)) == (EARLIER, "Go", "13")
    assert shown(deputy.get(RECORD)) == (TODAY, "Chess", "")
    time_machine.shift(timedelta(hours=7))
    assert shown(boss.get(RECORD)) == ("2026-03-21", "Go", "13")


def test_choices_stay_though_the_entry_was_the_same_game_as_anothers(boss, deputy):
    record(deputy, "Ada", "Bo", game="Go", day=EARLIER)
    assert "Is this the same game?" in words(record(boss, "Ada", "Bo", game="Go", day=EARLIER))
    assert shown(boss.get(RECORD)) == (EARLIER, "Go", "")


def test_the_boards_lead_back_to_ones_own_game_unless_another_was_chosen_there(boss):
    round_robin(game="Chess")
    record(boss, "Ada", "Bo", new_game="Go", board_size=9)
    assert f'href="{RECORD}"' in boss.get("/").text
    assert f'href="{RECORD}?game=Chess"' in boss.get("/?game=chess").text
    form = boss.get(f"{RECORD}?game=Chess", follow=True)
    assert (shown(form), form.redirect_chain) == ((TODAY, "Chess", ""), [(RECORD, 302)])


def test_a_result_added_on_the_long_form_chooses_no_day(boss):
    page = f"{RESULTS}add/"
    seats = {"player_a": player("Ada").pk, "player_b": player("Bo").pk}
    boss.post(
        page,
        filled(boss.get(page)) | seats | {"new_game": "Go", "outcome": "1", "played_at": EARLIER},
    )
    assert (saved_day(), shown(boss.get(RECORD))[0]) == (EARLIER, TODAY)


def test_a_new_game_stays_when_its_first_result_is_undone(boss):
    round_robin(game="Chess")
    record(boss, "Ada", "Bo", new_game="Go")
    assert shown(undo(boss))[1] == "Go"
    record(boss, "Bo", "Ada", game="Go")
    assert Match.objects.latest("id").game == "Go"
