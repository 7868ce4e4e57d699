"""Playing an event on club nights."""

from datetime import timedelta

import pytest
from django.test import Client

from ladder.club import plans
from ladder.models import Match
from ladder.recording import games, players
from ladder.storage import tickets
from tests.club import NOW, board, buttons, filled, play, player, press, words
from tests.ladder.admin.using import act, record, ticked
from tests.ladder.events.test_correcting import rename
from tests.ladder.reporting.playing import phone_of, report
from tests.ladder.tonight.running import (
    TONIGHT,
    attend,
    control,
    finish_round,
    names,
    night,
    on,
    start,
    tap,
)

FIVE = ("Ada", "Bo", "Cy", "Di", "Eve")
SWISS = {"new_event": "Cup", "system": "swiss"}
CUP = {"event": "Cup"}


@pytest.fixture
def next_week(time_machine):
    weeks = iter(range(1, 20))

    return lambda: time_machine.move_to(NOW + timedelta(weeks=next(weeks)), tick=False)


def points():
    return {row["player"]: row["points"] for row in board("/events/cup/")["rows"]}


def byes():
    return [(bye.player_a.name, bye.round, bye.result) for bye in Match.with_byes.byes()]


def pairs():
    return [names(board.players) for board in night().open_boards]


def test_a_round_of_a_swiss_gives_the_odd_player_a_bye(boss):
    page = start(boss, *FIVE, colours="on", **SWISS)
    assert "Round 1" in words(page)
    assert "Cup Swiss, but not a FIDE-endorsed pairing" in words(page)
    assert "Bye for Eve (1)" in words(Client().get(TONIGHT))
    finish_round(boss)
    assert list(Match.objects.values_list("event", "round", "white")) == [("Cup", 1, "a")] * 2
    assert sorted(points().values()) == [0, 0, 1, 1, 1]
    assert len(board()["unranked"]) == 4


def test_a_swiss_goes_on_week_after_week_until_everyone_has_met(boss, next_week):
    start(boss, *FIVE, **SWISS)
    for _week in range(4):
        finish_round(boss)
        next_week()
        start(boss, *FIVE, **CUP)
    finish_round(boss)
    assert len({frozenset(match.side_names) for match in Match.objects.all()}) == 10
    assert sorted(name for name, _round, _points in byes()) == list(FIVE)
    assert "Everyone has met" in words(boss.get(TONIGHT))
    assert "yet to meet" in words(tap(boss, control(action="pair")))


def test_all_play_all_gives_no_byes_and_remembers_its_system(boss, next_week):
    start(boss, *FIVE, new_event="Cup", system="all")
    for _round in range(2):
        finish_round(boss)
        tap(boss, control(action="pair"))
    finish_round(boss)
    next_week()
    assert "Round 4" in words(start(boss, *FIVE, **CUP))
    finish_round(boss)
    tap(boss, control(action="pair"))
    finish_round(boss)
    assert (Match.objects.count(), byes()) == (10, [])
    assert board("/events/cup/")["tie_breaks"] == ["sonneborn_berger", "wins"]


def test_a_postponed_game_outlasts_every_ticket_and_half_a_year(boss, time_machine):
    start(boss, *FIVE, **SWISS)
    tap(boss, on(night().open_boards[0], postpone="1"))
    finish_round(boss)
    tickets.discard_all()
    time_machine.move_to(NOW + timedelta(days=180), tick=False)
    assert "Postponed games" in words(TONIGHT)


def test_a_new_event_can_not_take_an_old_ones_name(boss, next_week):
    start(boss, *FIVE, **SWISS)
    next_week()
    assert "There is an event called cup already" in words(start(boss, *FIVE, new_event="cup"))


def test_the_organiser_says_what_a_bye_is_worth(boss):
    start(boss, *FIVE, **SWISS)
    for worth, stored in (("0.5", [("Eve", 1, 0.5)]), ("none", []), ("0", [("Eve", 1, 0)])):
        tap(boss, control(action="bye", player=player("Eve").pk, points=worth))
        assert byes() == stored
    tap(boss, control(action="bye", player=player("Ada").pk, points="1"))
    assert byes() == [("Eve", 1, 0)]


def test_a_swap_passes_the_bye_on_and_makes_no_second_meeting(boss):
    start(boss, *FIVE, **SWISS)
    tap(boss, control(swap=[player("Ada").pk, player("Eve").pk]))
    assert byes() == [("Ada", 1, 1)]
    assert "Postponed" not in words(boss.get(TONIGHT))
    first, second = night().boards[0].players
    finish_round(boss)
    tap(boss, control(action="pair"))
    before = pairs()
    (own,) = [board for board in night().open_boards if first in board.players]
    (opponent,) = {*own.players} - {first}
    assert "a second time" in words(tap(boss, control(swap=[opponent, second])))
    assert pairs() == before


def test_a_late_entrant_is_asked_about_and_takes_the_byes_place(boss):
    start(boss, *FIVE, **SWISS)
    question = attend(boss, *FIVE, "Fay")
    assert "Not in Cup so far: Fay" in words(question)
    press(boss, question, "Enter them")
    assert (pairs()[-1], byes()) == (["Eve", "Fay"], [])


def test_those_outside_the_event_play_ladder_games_and_are_not_asked_about_again(boss, next_week):
    everyone = (*FIVE[:4], "Eve", "Fay")
    start(boss, *FIVE[:4], **SWISS)
    press(boss, attend(boss, *everyone), "Pair them outside")
    finish_round(boss)
    assert str(Match.objects.get(event="")) in ("Eve beat Fay", "Fay beat Eve")
    next_week()
    start(boss, *everyone, **CUP)
    assert [board.event_round for board in night().boards] == [2, 2, 0]


def test_a_withdrawn_player_keeps_their_points_and_is_paired_no_more(boss):
    start(boss, *FIVE, **SWISS)
    finish_round(boss)
    attend(boss, *FIVE, outside=[player("Eve").pk])
    tap(boss, control(action="pair"))
    assert sorted(name for pair in pairs() for name in pair) == list(FIVE[:4])
    assert (points()["Eve"], len(byes())) == (1, 1)


def test_unpairing_a_whole_round_takes_its_bye_away(boss):
    start(boss, *FIVE, **SWISS)
    for _board in range(2):
        tap(boss, on(night().boards[0], unpair="1"))
    assert (byes(), night().event_round, plans.load_all()[0].fixtures) == ([], 0, [])


@pytest.fixture
def owed(boss, next_week):
    """Last week's night ended with this pair's board still open."""
    start(boss, *FIVE[:4], colours="on", **SWISS)
    played, unplayed = night().boards
    tap(boss, on(played, won="a"))
    next_week()
    return names(unplayed.a) + names(unplayed.b)


def stored_game(pair):
    (match,) = [one for one in Match.objects.all() if {*one.side_names} == {*pair}]
    return match.event, match.round, match.white and match.side_names[match.white == "b"]


def test_an_unplayed_game_outlasts_its_night_and_is_played_in_its_own_round(boss, owed):
    assert f"{owed[0]} To play {owed[1]}" in words("/events/cup/")
    page = start(boss, *FIVE[:4], **CUP)
    assert sorted(owed) not in pairs()
    assert "still on another board" in words(press(boss, page, "Play it now"))
    finish_round(boss)
    press(boss, boss.get(TONIGHT), "Play it now")
    finish_round(boss)
    assert stored_game(owed) == ("Cup", 1, owed[0])
    assert "Postponed" not in words(boss.get(TONIGHT))


def test_a_postponed_game_can_be_played_before_any_pairing(boss, owed):
    page = press(boss, boss.get(TONIGHT), "Play it now")
    assert "Cup, round 1" in words(page)
    assert (night().present, bool(buttons(page, "Pair the round"))) == ([], True)
    assert "Club night" in words("/tv/")
    finish_round(boss)
    assert stored_game(owed) == ("Cup", 1, owed[0])
    assert not {*owed} & {*names(filled(boss.get(TONIGHT))["here"])}
    assert "Round 2" in words(start(boss, *FIVE[:4], **CUP))


def test_a_player_reports_a_postponed_game_into_its_round(owed):
    white, black = owed
    phone = phone_of(black)
    assert f"Still to play: {white}, in Cup, round 1." in words(phone.get("/me/"))
    assert "have a game to play in Cup" in words(report(phone, "won", white))
    report(phone, "won", white, **CUP)
    assert stored_game(owed) == ("Cup", 1, white)


def test_two_who_owe_a_game_can_play_another(boss, owed):
    question = record(boss, *owed)
    record(boss, *owed, **ticked(question, "event_stands"))
    assert stored_game(owed) == ("", None, "")
    assert "To play" in words("/events/cup/")


def test_pairing_on_asks_about_unfinished_boards(boss):
    start(boss, *FIVE[:4], **SWISS)
    tap(boss, on(night().boards[0], won="a"))
    page = press(boss, tap(boss, control(action="pair")), "Postpone")
    assert "Postponed games" in words(page)
    assert [board.event_round for board in night().open_boards] == [2, 2]


def test_a_report_of_a_board_is_in_the_event_and_a_board_puts_a_stored_game_in_it(boss):
    start(boss, *FIVE[:4], **SWISS)
    imported, reported = night().boards
    play(*names(imported.a), *names(imported.b), on="2026-03-20")
    tap(boss, on(imported, won="a"))
    reporter, opponent = names(reported.players)
    report(phone_of(reporter), "won", opponent)
    assert Match.objects.count() == 2
    assert set(Match.objects.values_list("event", "round")) == {("Cup", 1)}


def test_a_game_that_was_not_paired_is_asked_about_and_uses_up_no_round(boss, next_week):
    start(boss, *FIVE[:4], **SWISS)
    (first, second), (third, _fourth) = pairs()
    assert "another game or a bye in round 1" in words(record(boss, first, third, round=1, **CUP))
    finish_round(boss)
    next_week()
    assert "have played in Cup already" in words(report(phone_of(first), "won", second, **CUP))
    question = record(boss, first, third, **CUP)
    assert "were not paired in Cup" in words(question)
    assert Match.objects.count() == 2
    page = record(boss, first, third, **CUP, **ticked(question, "event_stands"))
    assert (Match.objects.filter(**CUP).count(), filled(page)["event"]) == (3, [""])
    assert "Round 2" in words(start(boss, *FIVE[:4], **CUP))
    assert "event of another ladder" in words(record(boss, first, third, new_game="Go", **CUP))


def test_a_night_follows_the_renaming_of_its_event_game_and_players(boss):
    start(boss, *FIVE, **SWISS)
    tap(boss, on(night().boards[0], won="a"))
    rename(boss, "Cup", "Shield")
    games.rename(None, "General", "Chess")
    players.merge(None, player(names(night().boards[1].a)[0]), player("Zoe"))
    assert "Zoe To play" in words("/events/shield/")
    finish_round(boss)
    assert set(Match.with_byes.values_list("event", "game")) == {("Shield", "Chess")}


def test_a_game_that_is_taken_out_is_not_left_to_play(boss):
    start(boss, *FIVE[:4], **SWISS)
    finish_round(boss)
    act(boss, "take_out_of_event", [Match.objects.first()])
    assert "Postponed" not in words(boss.get(TONIGHT))


def test_an_event_has_its_page_and_wall_once_it_is_paired(boss):
    start(boss, *FIVE[:4], **SWISS)
    assert words("/events/cup/").count("To play") == 2
    assert Client().get("/tv/?event=cup").status_code == 200


def test_a_later_night_asks_whether_it_is_the_events_until_that_is_over(boss, next_week):
    start(boss, *FIVE, **SWISS)
    for answer, heading in (("Yes", "Round 2"), ("No, and it is over", "Round 1")):
        finish_round(boss)
        next_week()
        question = start(boss, *FIVE)
        assert "Is this a round of Cup?" in words(question)
        assert heading in words(press(boss, question, answer))
    next_week()
    assert "Round 1" in words(start(boss, *FIVE))


def test_ordinary_boards_that_were_paired_by_mistake_give_way_to_the_event(boss):
    start(boss, *FIVE)
    attend(boss, *FIVE, **SWISS)
    press(boss, tap(boss, control(action="pair")), "Unpair, and")
    assert [board.event_round for board in night().boards] == [1, 1]


def test_a_slip_in_the_name_can_be_mended_until_the_first_result(boss):
    start(boss, *FIVE[:4], new_event="Cpu", system="swiss")
    attend(boss, *FIVE[:4], new_event="Cup")
    finish_round(boss)
    assert {match.event for match in Match.objects.all()} == {"Cup"}


def test_the_menu_names_an_events_game_once_the_club_plays_another(boss):
    play("Ada", "Bo", game="Chess", on="2026-03-20", **CUP)
    assert "Cup · Chess" not in words(boss.get("/admin/record/"))
    play("Ada", "Bo", game="Go")
    assert "Cup · Chess" in words(boss.get("/admin/record/"))
