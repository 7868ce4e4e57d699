import re
from datetime import timedelta

import pytest
from django.test import Client

from ladder.models import Match
from tests.club import (
    board,
    buttons,
    by_name,
    command,
    everything,
    filled,
    forget_everything,
    import_text,
    play,
    player,
    press,
    round_robin,
    words,
)
from tests.ladder.admin.using import act, change, delete, undo
from tests.ladder.reporting.playing import phone_of, report, respond, stored


@pytest.fixture
def disputed(ada, bo):
    report(ada, "won", "Bo")
    respond(bo, Match.objects.get(), "dispute")
    return Match.objects.get()


def uphold(boss):
    version = filled(boss.get("/admin/"))["version"]
    return boss.post(f"/admin/uphold/{Match.objects.get().pk}/", {"version": version}, follow=True)


@pytest.mark.parametrize(("minutes", "left"), [(59, 0), (61, 1)])
def test_the_reporter_can_take_it_back_for_an_hour(ada, time_machine, minutes, left):
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(minutes=minutes))
    respond(ada, Match.objects.get(), "withdraw")
    assert len(stored()) == left


def test_a_report_that_an_admin_corrected_cannot_be_taken_back(ada, boss):
    report(ada, "won", "Bo")
    change(boss, Match.objects.get(), outcome="0")
    respond(ada, Match.objects.get(), "withdraw")
    assert stored() == ["Bo beat Ada"]


@pytest.mark.parametrize(("hours", "counts"), [(167, False), (169, True)])
def test_the_other_side_can_object_for_seven_days(ada, bo, time_machine, hours, counts):
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(hours=hours))
    respond(bo, Match.objects.get(), "dispute")
    assert bool(by_name()) == counts


def test_in_doubles_anyone_but_the_reporter_can_object(ada):
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    report(ada, "won", "Bo", doubles="on", **partners)
    for name, is_disputed in (("Ada", False), ("Eve", False), ("Cy", True), ("Di", True)):
        phone = phone_of(name)
        respond(phone, Match.objects.get(), "dispute")
        assert Match.objects.get().disputed == is_disputed
        respond(phone, Match.objects.get(), "relent")


def test_a_disputed_result_counts_nowhere_and_is_first_on_every_page_concerned(ada, bo, boss):
    round_robin()
    boards = everything() | {"history": None}
    report(ada, "lost", "Bo")
    respond(bo, Match.objects.latest("id"), "dispute")
    assert everything() | {"history": None} == boards
    assert board("/head-to-head/?a=ada&b=bo")["ranked"]["games"] == 1
    assert "Bo beat Ada Disputed" in words("/history/")
    for page in ("/players/ada/", "/players/bo/", ada.get("/me/"), bo.get("/me/")):
        assert words(page).index("Disputed") < words(page).index("Who to play next")
    assert words(boss.get("/admin/")).index("Disputed") < words(boss.get("/admin/")).index("Winner")


def test_the_reporter_can_withdraw_a_disputed_result_days_later(disputed, ada, time_machine):
    time_machine.shift(timedelta(20))
    respond(ada, disputed, "withdraw")
    assert stored() == []


def test_only_the_objector_can_relent(disputed, ada, bo):
    respond(ada, disputed, "relent")
    assert by_name() == {}
    respond(bo, disputed, "relent")
    assert by_name() == {"Ada": 1216, "Bo": 1184}


def test_an_upheld_result_cannot_be_disputed_again_unless_that_is_undone(disputed, bo, boss):
    uphold(boss)
    assert "You can’t do that" in words(respond(bo, disputed, "dispute"))
    assert by_name()["Ada"] == 1216
    undo(boss)
    assert "Bo says that it is wrong" in words(boss.get("/admin/"))


def test_correcting_or_deleting_settles_a_dispute_and_a_note_does_not(disputed, boss):
    change(boss, disputed, notes="Ask Cy")
    assert by_name() == {}
    change(boss, disputed, outcome="0")
    assert by_name()["Bo"] == 1216
    undo(boss)
    delete(boss, disputed)
    assert "Disputed" not in words(boss.get("/admin/"))


def test_a_dispute_survives_an_export(disputed):
    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert (Match.objects.get().disputed, by_name()) == (True, {})


def test_an_admin_undoes_all_that_a_player_did_since_a_day(ada, bo, boss, time_machine):
    report(ada, "won", "Cy")
    time_machine.shift(timedelta(1))
    report(ada, "won", "Di")
    report(bo, "won", "Ada")
    respond(ada, Match.objects.latest("id"), "dispute")
    page = f"/admin/joining/{player('Ada').pk}/"
    preview = boss.get(page, {"since": "2026-03-21"})
    assert [words(preview).count(f"Their {kind}") for kind in ("report", "dispute")] == [1, 1]
    report(ada, "won", "Eve")
    press(boss, preview, "Delete the ticked")
    assert stored() == ["Ada beat Cy", "Bo beat Ada", "Ada beat Eve"]
    assert not Match.objects.filter(disputed=True).exists()
    undo(boss)
    assert len(stored()) == 4


def test_an_old_page_does_not_dispute_a_result_that_was_corrected_since(ada, bo, boss):
    report(ada, "won", "Bo")
    seen = Match.objects.get()
    change(boss, seen, outcome="0")
    assert "has changed since you saw it" in words(respond(bo, seen, "dispute", seen))
    assert by_name()["Bo"] == 1216


def test_undoing_one_players_disputes_leaves_anothers(ada, bo, boss):
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    report(ada, "won", "Bo", doubles="on", **partners)
    for phone, action in ((bo, "dispute"), (bo, "relent"), (phone_of("Di"), "dispute")):
        respond(phone, Match.objects.get(), action)
    sent = {"since": "2026-03-01", "listed": Match.objects.get().pk, "delete": ""}
    boss.post(f"/admin/joining/{player('Bo').pk}/", sent)
    assert Match.objects.get().disputed


def test_an_objector_who_reports_the_stored_outcome_ends_their_dispute(disputed, bo):
    press(bo, report(bo, "lost", "Ada"), "The same game")
    assert by_name() == {"Ada": 1216, "Bo": 1184}


@pytest.mark.parametrize("action", ["move", "change_date"])
def test_any_correction_settles_a_dispute_and_says_so(disputed, bo, boss, action):
    act(boss, action, [disputed], new_game="Pool", day="2026-03-19")
    assert by_name()["Ada"] == 1216
    assert "Corrected by an organiser" in words(disputed.get_absolute_url())
    assert not buttons(bo.get("/me/"), "That’s wrong")


def test_whoever_is_corrected_into_a_result_can_object_even_weeks_later(
    disputed, boss, time_machine
):
    time_machine.shift(timedelta(10))
    change(boss, disputed, player_b=player("Cy").pk)
    cy = phone_of("Cy")
    press(cy, press(cy, cy.get("/me/"), "That’s wrong"), "It was never played")
    assert "Cy says that it was never played" in words(boss.get("/admin/"))


def objection(phone, what_is_right):
    return press(phone, press(phone, phone.get("/me/"), "That’s wrong"), what_is_right)


@pytest.mark.parametrize(
    ("right", "left"),
    [("Bo beat Ada", ["Bo beat Ada"]), ("Ada drew", ["Ada drew with Bo"]), ("It was never", [])],
)
def test_the_objector_says_what_is_right_and_the_reporter_accepts_in_one_tap(ada, bo, right, left):
    report(ada, "won", "Bo", score="3-1")
    objection(bo, right)
    page = ada.get("/me/")
    assert not buttons(page, "Take it back")
    page = press(ada, page, "Accept that")
    assert stored() == left
    assert not (Match.objects.disputed() or buttons(page, "Take it back"))


def test_an_acceptance_counts_only_for_the_version_that_was_shown(ada, bo):
    report(ada, "won", "Bo")
    objection(bo, "Ada drew")
    page = ada.get("/me/")
    press(bo, report(bo, "won", "Ada"), "The same game")
    assert "has changed since you saw it" in words(press(ada, page, "Accept that"))


def test_the_admins_card_shows_both_versions_and_takes_either(ada, bo, boss):
    report(ada, "won", "Bo", score="3-1")
    objection(bo, "Bo beat Ada")
    card = boss.get("/admin/")
    assert re.search("Ada Ada beat Bo 3-1 .* Bo Bo beat Ada 3-1", words(card))
    press(boss, card, "Take Bo’s version")
    assert (stored(), by_name()["Bo"]) == (["Bo beat Ada"], 1216)


def test_a_report_that_the_other_side_has_confirmed_cannot_be_taken_back_alone(ada, bo):
    report(ada, "lost", "Bo", score="7-11")
    press(bo, bo.get("/me/"), "That’s right")
    assert "You can’t do that" in words(respond(ada, Match.objects.get(), "withdraw"))
    as_casual = report(ada, "lost", "Bo", score="7-11", casual="on")
    assert "ask an admin to correct it" in words(press(ada, as_casual, "The same game"))
    objection(bo, "It was never played")
    press(ada, ada.get("/me/"), "Accept that")
    assert stored() == []


def test_two_partners_cannot_turn_round_what_the_other_side_has_confirmed(ada, bo):
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    report(ada, "lost", "Bo", doubles="on", **partners)
    press(bo, bo.get("/me/"), "That’s right")
    objection(phone_of("Cy"), "Ada & Cy beat")
    for action in ("accept", "withdraw"):
        assert "You can’t do that" in words(respond(ada, Match.objects.get(), action))


def test_a_result_reported_against_me_is_at_the_top_until_i_confirm_it(ada, bo):
    report(ada, "won", "Bo")
    page = words(bo.get("/me/"))
    assert page.index("Reported by Ada") < page.index("I played")
    page = words(press(bo, bo.get("/me/"), "That’s right"))
    assert page.index("Reported by Ada. Confirmed by Bo.") > page.index("I played")


def test_years_of_imported_history_are_not_open_to_objection(ada):
    import_text("date,winner,loser\n2025-03-01,Bo,Ada\n2026-03-18,Cy,Ada")
    assert len(buttons(ada.get("/me/"), "That’s wrong")) == 1


def test_a_report_with_an_admins_note_can_be_taken_back_and_a_sheet_then_adds_it(ada, boss):
    report(ada, "won", "Bo")
    change(boss, Match.objects.get(), notes="Seen")
    respond(ada, Match.objects.get(), "withdraw")
    assert stored() == []
    import_text("date,winner,loser\n2026-03-20,Ada,Bo")
    assert stored() == ["Ada beat Bo"]


@pytest.mark.parametrize(("game", "has_draws"), [("Chess", True), ("Table tennis", False)])
def test_an_objector_is_offered_a_draw_only_where_the_sport_has_them(bo, game, has_draws):
    match = play("Ada", "Bo", game=game, on="2026-03-20")
    question = words(bo.post(f"/me/results/{match.pk}/", {"action": "dispute"}))
    assert "Bo beat Ada" in question
    assert ("drew with" in question) == has_draws


def test_a_reason_is_for_the_reporter_and_the_admin_and_goes_with_the_dispute(ada, bo, boss):
    report(ada, "won", "Bo")
    page = press(bo, bo.get("/me/"), "That’s wrong")
    bo.post(page.wsgi_request.path, filled(page) | {"claim": "0", "reason": "<b>Ada\nretired"})
    match = Match.objects.get()
    for reader, path in ((ada, "/me/"), (ada, match.get_absolute_url()), (boss, "/admin/")):
        assert "&lt;b&gt;Ada retired" in reader.get(path).text
    for path in (match.get_absolute_url(), "/players/ada/", "/history/?format=json"):
        assert "Ada retired" not in Client().get(path).text + phone_of("Cy").get(path).text
    card = boss.get("/admin/")
    assert "Keep Ada’s version Take Bo’s version" in words(card)
    press(boss, card, "Keep Ada’s")
    assert Match.objects.get().dispute_reason == ""
