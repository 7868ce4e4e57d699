from datetime import timedelta

import pytest

from ladder.models import Match
from tests.club import (
    board,
    by_name,
    command,
    everything,
    filled,
    forget_everything,
    import_text,
    player,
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


def test_in_doubles_either_opponent_can_object_and_the_partner_cannot(ada):
    partners = {"partner": player("Cy").pk, "second_opponent": player("Di").pk}
    report(ada, "won", "Bo", doubles="on", **partners)
    for name, is_disputed in (("Cy", False), ("Di", True)):
        respond(phone_of(name), Match.objects.get(), "dispute")
        assert Match.objects.get().disputed == is_disputed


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
    assert "delete: 1. Their open disputes to drop: 1" in words(
        boss.get(page, {"since": "2026-03-21"})
    )
    boss.post(page, {"since": "2026-03-21"})
    assert stored() == ["Ada beat Cy", "Bo beat Ada"]
    assert not Match.objects.filter(disputed=True).exists()
    undo(boss)
    assert len(stored()) == 3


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
    boss.post(f"/admin/joining/{player('Bo').pk}/", {"since": "2026-03-01"})
    assert Match.objects.get().disputed


def test_an_objector_who_reports_the_same_outcome_is_offered_to_relent(disputed, bo):
    assert "It’s right after all Yours is not saved" in words(report(bo, "lost", "Ada"))


def test_a_new_date_settles_a_dispute_and_renaming_the_game_does_not(disputed, boss):
    act(boss, "move", [disputed], game="Pool")
    assert by_name() == {}
    act(boss, "change_date", [disputed], day="2026-03-19")
    assert by_name()["Ada"] == 1216


def test_a_report_with_an_admins_note_can_be_taken_back_and_a_sheet_then_adds_it(ada, boss):
    report(ada, "won", "Bo")
    change(boss, Match.objects.get(), notes="Seen")
    respond(ada, Match.objects.get(), "withdraw")
    assert stored() == []
    import_text("date,winner,loser\n2026-03-20,Ada,Bo")
    assert stored() == ["Ada beat Bo"]
