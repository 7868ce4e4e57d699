"""A merge, a correction or a settled dispute can make two stored results one game."""

from datetime import timedelta

import pytest

from ladder.models import Match, Player
from ladder.trail.models import Edit
from tests.club import filled, import_text, play, player, press, words
from tests.ladder.admin.using import act, change, record, undo
from tests.ladder.recording.answering import ANOTHER, is_asked
from tests.ladder.reporting.playing import report, respond, stored


def keep(client, page, which=None):
    """Send the page as it is or, for each pair, keep only its first or its second."""
    chosen = {pair.field: getattr(pair, which).match.pk for pair in page.context["pairs"] if which}
    return client.post(page.wsgi_request.get_full_path(), filled(page) | chosen, follow=True)


def merge(boss):
    return act(boss, "merge", [player("Kit Moss"), player("Kit Mos")], keep=player("Kit Moss").pk)


def test_a_merge_asks_first_and_keeps_all_that_was_said_of_the_game(ada, bo, boss):
    report(ada, "won", "Kit Moss")
    record(boss, "Ada", "Kit Mos", score="11-4")
    record(boss, "Kit Mos", "Bo")
    asked = merge(boss)
    assert (len(asked.context["pairs"]), Player.objects.filter(name="Kit Mos").count()) == (1, 1)
    assert "is now Kit Moss" not in words(asked)
    done = words(keep(boss, asked, "first"))
    assert "Kit Mos is now Kit Moss. 1 game is now stored once" in done
    assert "→" not in done
    assert stored() == ["Ada beat Kit Moss", "Kit Moss beat Bo"]
    kept = Match.objects.earliest("id")
    assert (kept.score, len(kept.confirmed_by)) == ("11-4", 1)
    undo(boss)
    undo(boss, Edit.objects.filter(action="merge").earliest("id"))
    assert stored() == ["Ada beat Kit Moss", "Ada beat Kit Mos", "Kit Mos beat Bo"]


def test_the_page_as_it_is_deletes_nothing(ada, boss):
    report(ada, "won", "Kit Moss")
    record(boss, "Ada", "Kit Mos")
    keep(boss, merge(boss))
    assert stored() == ["Ada beat Kit Moss"] * 2


@pytest.mark.parametrize(("score", "asks"), [("11-4", True), ("3-1", False)])
def test_one_persons_two_entries_are_known_by_their_points(boss, time_machine, score, asks):
    record(boss, "Ada", "Kit Moss", score=score)
    time_machine.shift(timedelta(hours=1))
    record(boss, "Ada", "Kit Mos", score=score)
    assert is_asked(merge(boss)) == asks


def test_two_rows_of_one_sheet_are_two_games(boss):
    rows = "date,winner,loser\n2026-03-02,Ada,Kit Moss\n2026-03-02,Ada,Kit Mos"
    player("Kit Moss")
    player("Kit Mos")
    import_text(rows)
    assert not is_asked(merge(boss))


def test_a_sheet_whose_result_was_deleted_as_the_second_brings_it_no_more(ada, boss):
    report(ada, "won", "Kit Moss")
    player("Kit Mos")
    import_text(rows := "date,winner,loser\n2026-03-20,Ada,Kit Mos")
    keep(boss, merge(boss), "first")
    assert "Imported 0 results" in import_text(rows)
    assert stored() == ["Ada beat Kit Moss"]


def test_a_correction_asks_and_either_version_can_stay(ada, bo, boss):
    report(ada, "won", "Cy")
    report(bo, "won", "Ada")
    keep(boss, change(boss, Match.objects.earliest("id"), player_b=player("Bo").pk), "second")
    assert stored() == ["Bo beat Ada"]


def test_two_that_were_called_two_games_are_not_asked_about_at_each_correction(ada, bo, boss):
    report(ada, "won", "Bo")
    press(bo, report(bo, "lost", "Ada"), ANOTHER)
    assert not is_asked(change(boss, Match.objects.earliest("id"), score="11-3", notes="checked"))


def test_moving_results_and_merging_games_ask_too(ada, boss):
    play("Eve", "Flo", game="Ping pong")
    play("Eve", "Gus", game="Table tennis")
    report(ada, "won", "Bo", game="Ping pong")
    record(boss, "Ada", "Bo", game="Table tennis")
    assert is_asked(act(boss, "move", [Match.objects.latest("id")], game="Ping pong"))
    asked = boss.post("/admin/games/", {"game": "Ping pong", "into": "Table tennis", "merge": ""})
    keep(boss, asked, "first")
    assert stored().count("Ada beat Bo") == 1


@pytest.mark.parametrize("by_the_admin", [True, False])
def test_a_settled_dispute_asks_about_the_report_that_was_meant_to_mend_it(
    ada, bo, boss, time_machine, by_the_admin
):
    report(ada, "won", "Bo")
    time_machine.shift(timedelta(hours=2))
    report(ada, "lost", "Bo")
    respond(bo, Match.objects.earliest("id"), "dispute", claim="0")
    if by_the_admin:
        keep(boss, press(boss, boss.get("/admin/"), "Take Bo’s version"), "first")
    else:
        keep(ada, press(ada, ada.get("/me/"), "Accept that"), "first")
    assert stored() == ["Bo beat Ada"]


def test_a_player_cannot_drop_a_loss_that_the_winner_has_vouched_for(ada, bo):
    report(ada, "won", "Bo")
    wrong = Match.objects.get()
    report(ada, "lost", "Bo")
    respond(bo, Match.objects.latest("id"), "confirm")
    respond(bo, wrong, "dispute", claim="0")
    assert not is_asked(press(ada, ada.get("/me/"), "Accept that"))
    assert stored() == ["Bo beat Ada"] * 2


def test_moving_a_wrong_claimants_games_asks_too(ada, bo, boss):
    report(ada, "won", "Bo")
    record(boss, "Cy", "Bo")
    page = boss.get(f"/admin/joining/{player('Ada').pk}/?since=2026-03-01")
    sent = {name: filled(page)[name] for name in ("since", "listed")}
    asked = boss.post(page.wsgi_request.path, sent | {"right": player("Cy").pk, "move": ""})
    keep(boss, asked, "first")
    assert stored() == ["Cy beat Bo"]
