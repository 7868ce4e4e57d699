from datetime import timedelta

import pytest

from ladder.admin import descriptions
from ladder.chat import messages
from ladder.club.games import Games
from ladder.models import Player
from ladder.recording import anonymising, games, players, rungs
from ladder.recording.editing import add_players, editing
from ladder.recording.undoing import edits
from ladder.trail.models import Action, Change, Edit
from tests.club import NOW, board, edit_player, filled, open_ladders_with, play, player, words
from tests.environment import fix
from tests.ladder.admin.using import change, undo
from tests.ladder.reporting.playing import phone_of, report

PAGE = "/admin/rungs/"


@pytest.fixture(autouse=True)
def reach(settings):
    fix(settings, CHALLENGE_REACH="3")


def ladder(**query):
    return " ".join(row["player"] for row in board("/challenge/", **query)["rows"])


def set_order(names, game="Squash"):
    return rungs.set_order(None, game, [player(name) for name in names.split()])


def send(boss, page=None, **fields):
    return boss.post(PAGE, filled(page or boss.get(PAGE)) | fields)


def test_an_order_outlasts_earlier_games_and_later_ones_move_it(boss):
    play("Ann", "Bo", game="Squash")
    play("Cy", "Ann", on=NOW)
    draft = send(boss, start="list", names="1. bo\n\nAnn\nCy")
    assert ladder() == "Cy Ann Bo"
    send(boss, draft, save="")
    assert (ladder(), ladder(as_of="2026-03-19")) == ("Bo Ann Cy", "Ann Bo")
    later = play("Cy", "Ann", on=NOW)
    assert ladder() == "Bo Cy Ann"
    assert "Cy moves up from rung 3 to 2" in words(later.get_absolute_url())


def test_a_result_entered_later_that_day_counts_unless_its_time_is_earlier():
    set_order("Ann Bo Cy")
    play("Cy", "Ann", on=NOW - timedelta(hours=1), game="Squash")
    assert ladder() == "Ann Bo Cy"
    play("Bo", "Ann", on="2026-03-20")
    assert ladder() == "Bo Ann Cy"
    report(phone_of("Cy"), "won", "Bo")
    assert ladder() == "Cy Bo Ann"


def test_a_rung_is_counted_on_the_list_as_shown(boss):
    set_order("Ann Bo Cy Di")
    edit_player("Ann", retired=True)
    send(boss, player=player("Eli").pk, rung="3")
    assert ladder() == "Bo Cy Eli Di"
    send(boss, player=player("Bo").pk, rung="3")
    assert ladder() == "Cy Eli Bo Di"
    assert "from 1 to 4" in words(send(boss, player=player("Bo").pk, rung="5"))
    undo(boss)
    assert ladder() == "Bo Cy Eli Di"


def test_a_player_is_taken_off_one_games_ladder_until_they_play_it(boss):
    open_ladders_with(Cy=1)
    play("Ann", "Bo", game="Chess")
    play("Ann", "Bo", game="Squash")
    send(boss, player=player("Cy").pk, take_off="")
    assert (ladder(game="chess"), ladder(game="squash")) == ("Ann Bo", "Cy Ann Bo")
    play("Ann", "Cy", game="Chess", on=NOW)
    assert ladder(game="chess") == "Ann Bo Cy"


def test_the_ratings_give_an_order_of_this_games_players_before_any_result(boss):
    for name, rating in (("Ann", 1100), ("Bo", 1700)):
        edit_player(name, start_ratings={"Squash": rating})
    edit_player("Cy", start_ratings={"Squash": 900})
    player("Di")
    send(boss, send(boss, start="ratings"), save="")
    assert ladder() == "Bo Ann Cy"


def test_the_ratings_put_the_best_first(boss):
    play("Ann", "Bo", game="Squash")
    play("Cy", "Di")
    send(boss, send(boss, start="ratings"), save="")
    assert ladder() == "Ann Cy Bo Di"


def test_a_list_with_a_wrong_name_is_given_back(boss):
    player("Ann")
    page = send(boss, start="list", names="Ann\nZed\nann")
    assert "No player is called “Zed”. Ann is in the list twice." in words(page)
    assert filled(page)["names"] == ["Ann\nZed\nann"]


def test_200_new_players_are_placed_and_one_is_moved_40_rungs_in_one_edit(boss):
    members = [Player(name=f"P{number}") for number in range(1, 201)]
    with editing(None, Action.IMPORT) as edit:
        add_players(edit, members)
        rungs.place_all(edit, "Squash", list(enumerate(members, 1)))
    assert Games().names == ["Squash"]
    draft = send(boss, send(boss, start="ladder"), player=player("P52").pk, rung="12")
    send(boss, draft, save="")
    assert ladder().split()[10:13] == ["P11", "P52", "P12"]
    assert Edit.objects.count() == 2


def test_an_old_tab_does_not_replace_a_newer_order_unasked(boss):
    set_order("Ann Bo")
    old, draft = boss.get(PAGE), send(boss, start="ladder")
    set_order("Bo Ann")
    assert "has just changed" in words(send(boss, old, player=player("Ann").pk, rung="1"))
    warned = send(boss, draft, save="")
    assert "has just changed" in words(warned)
    assert ladder() == "Bo Ann"
    send(boss, warned, save="")
    assert ladder() == "Ann Bo"


def test_an_earlier_order_can_be_undone_under_a_later_placement():
    set_order("Ann Bo Cy")
    second = set_order("Cy Bo Ann")
    rungs.place(None, "Squash", player("Bo"), 1)
    edits.undo(None, second)
    assert ladder() == "Bo Ann Cy"


def test_placements_follow_a_renamed_game_and_back():
    play("Ann", "Bo", game="Squash")
    placed = set_order("Bo Ann")
    renamed = games.rename(None, "Squash", "Rackets")
    assert ladder(game="rackets") == "Bo Ann"
    undone = edits.undo(None, placed)
    assert ladder(game="rackets") == "Ann Bo"
    edits.undo(None, renamed)
    edits.undo(None, undone)
    assert ladder(game="squash") == "Bo Ann"


def test_an_order_is_one_small_decision_and_the_same_order_again_saves_nothing(boss):
    names = [f"P{number}" for number in range(20)]
    for week in range(10):
        set_order(" ".join(names[week:] + names[:week]))
    sizes = [len(str(change.after)) for change in Change.objects.filter(edit__action="reorder")]
    assert len(sizes) == 10
    assert max(sizes) == min(sizes) < 300
    saved = send(boss, send(boss, start="ladder"), save="")
    assert "That is the order already" in words(boss.get(saved.url))
    assert Edit.objects.filter(action="reorder").count() == 10


def test_an_order_closes_up_after_a_merge_or_a_deletion_and_outlasts_anonymising():
    play("Di", "Bo", game="Squash")
    set_order("Ann Bob Cy Bo")
    players.merge(None, player("Bob"), player("Bo"))
    players.delete(None, [player("Ann").pk])
    assert ladder() == "Bo Cy Di"
    cy = edit_player("Cy", away_until=NOW.date())
    anonymising.anonymise(None, cy)
    assert (ladder(), cy.away_until) == (f"Bo {cy.name} Di", None)


def test_merging_a_duplicate_who_was_taken_off_leaves_the_player_on():
    set_order("Ann Bo Bob")
    rungs.place(None, "Squash", player("Bob"), None)
    players.merge(None, player("Bob"), player("Bo"))
    assert ladder() == "Ann Bo"


def test_the_trail_says_a_placement_in_words():
    (change,) = set_order("Ann").changes.all()
    assert descriptions.differences(change) == [("Game", "–", "Squash"), ("Rungs", "–", "1. Ann")]


def test_a_win_that_is_dated_before_the_order_claims_no_rung():
    play("Ann", "Bo", on="2026-03-01", game="Squash")
    in_time = play("Bo", "Ann", on="2026-03-02")
    set_order("Bo Ann Cy")
    late = play("Ann", "Bo", on="2026-03-19")
    assert ladder() == "Bo Ann Cy"
    assert "moves up" not in words(late.get_absolute_url())
    assert "moves up" not in "".join(messages.about(Edit.objects.latest("id")))
    assert "Bo moves up from rung 2 to 1" in words(in_time.get_absolute_url())


def test_a_correction_from_before_the_order_announces_no_rung(boss):
    play("Ann", "Bo", on="2026-03-01", game="Squash")
    match = play("Ann", "Bo", on="2026-03-02")
    set_order("Ann Bo Cy")
    change(boss, match, outcome="0")
    post = "".join(messages.about(Edit.objects.latest("id")))
    assert ("Corrected to" in post, "moves up" in post) == (True, False)


def test_a_late_win_is_announced_if_only_someone_else_was_placed_since():
    play("Ann", "Bo", on="2026-03-01", game="Squash")
    rungs.place(None, "Squash", player("Cy"), 3)
    play("Bo", "Ann", on="2026-03-19")
    assert "Bo moves up from rung 2 to 1" in "".join(messages.about(Edit.objects.latest("id")))


@pytest.mark.parametrize("order", ["Bo Ann", "Ann Bo"])
def test_an_order_after_a_long_break_gives_everyone_another_90_days(order, time_machine):
    play("Ann", "Bo", on="2025-06-01", game="Squash")
    assert words("/challenge/").count("Absent since") == 2
    set_order(order)
    time_machine.shift(timedelta(89))
    assert words("/challenge/").count("Absent since") == 0
    time_machine.shift(timedelta(1))
    assert words("/challenge/").count("Absent since") == 2


@pytest.mark.parametrize("day", ["2026-03-19", "2027-03-21", "2072-04-01"])
def test_an_admin_sets_away_until_from_today_to_a_year_ahead(boss, day):
    refused = change(boss, player("Ann"), away_until=day)
    assert "Choose a day from today to a year ahead." in words(refused)
    change(boss, player("Ann"), away_until="2027-03-20")
    assert str(player("Ann").away_until) == "2027-03-20"


def test_a_time_away_that_is_over_does_not_stop_another_change(boss):
    change(boss, edit_player("Ann", away_until=NOW.date() - timedelta(5)), name="Anne")
    assert Player.objects.get().name == "Anne"
