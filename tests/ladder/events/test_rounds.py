"""Playing an event on club nights."""

from datetime import timedelta
from itertools import chain

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from ladder.events import swiss
from ladder.models import Match
from ladder.recording import games, players
from ladder.storage import tickets
from ladder.trail.models import Edit
from tests.club import NOW, board, buttons, edit_player, play, player, press, words
from tests.environment import fix
from tests.ladder.admin.using import act
from tests.ladder.events.running import (
    FIVE,
    book_bye,
    by_hand,
    byes,
    new_event,
    on_page,
    start_event,
    tap_on_the_night,
    to_play,
    withdraw,
)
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


@pytest.fixture
def next_week(time_machine, boss):
    def move():
        time_machine.shift(timedelta(weeks=1))
        boss.force_login(User.objects.get(username="boss"))

    return move


def points():
    return {row["player"]: row["points"] for row in board("/events/cup/")["rows"]}


def pairs():
    return [names(board.players) for board in night().open_boards]


def test_a_round_of_a_swiss_is_seated_and_its_bye_is_said_once(boss):
    page = words(start_event(boss, *FIVE))
    assert "Cup, round 1" in page
    assert page.partition("Who is here")[0].split().count("Eve") == 1
    assert "Bye for Eve (1)" in words(TONIGHT)
    assert pairs() == [["Ada", "Cy"], ["Bo", "Di"]]
    finish_round(boss)
    assert list(Match.objects.values_list("event", "round", "white")) == [("Cup", 1, "a")] * 2
    assert sorted(points().values()) == [0, 0, 1, 1, 1]


def test_the_first_round_is_seeded_by_rating(boss):
    for rating, name in enumerate(("Ada", "Bo", "Cy", "Di"), 15):
        edit_player(name, start_ratings={"Chess": rating * 100})
    start_event(boss, *FIVE[:4])
    assert pairs() == [["Bo", "Di"], ["Ada", "Cy"]]


def test_a_week_later_the_bye_and_a_postponed_games_players_are_paired_too(boss, next_week):
    start_event(boss, *FIVE)
    tap(boss, on(night().open_boards[0], unpair="1"))
    finish_round(boss)
    next_week()
    tap_on_the_night(boss, "Pair round 2")
    assert len({*chain(*pairs()), byes()[-1][0]}) == 5
    assert to_play()[0] == (1, "Ada", "Cy")


@pytest.mark.parametrize(
    ("answer", "fixtures", "boards"),
    [("Leave them out", 1, 1), ("Pair them, to play another day", 2, 1), ("They are here", 2, 2)],
)
def test_an_entrant_who_is_not_here_is_named_first(boss, answer, fixtures, boards):
    new_event(boss, *FIVE[:4])
    attend(boss, *FIVE[:3])
    question = tap_on_the_night(boss, "Pair round 1")
    assert "Not ticked as here: Di" in words(question)
    assert to_play() == []
    press(boss, question, answer)
    assert (len(to_play()), len(pairs())) == (fixtures, boards)


def test_after_the_final_round_no_other_is_offered(boss):
    start_event(boss, "Ada", "Bo", rounds=1)
    assert "Winner" not in words("/champions/")
    finish_round(boss)
    page = boss.get(TONIGHT)
    assert not buttons(page, "Pair round")
    assert "All rounds are played: finish it" in words(page)
    on_page(boss, finish="yes")
    assert "Winner Cup 20 Mar 2026 Ada" in words("/champions/")


def test_an_all_play_all_gives_no_byes_and_ends_when_all_have_met(boss, next_week):
    start_event(boss, *FIVE, kind="all-play-all")
    for _round in range(4):
        finish_round(boss)
        next_week()
        tap_on_the_night(boss, "Pair round")
    finish_round(boss)
    assert len({frozenset(match.side_names) for match in Match.objects.all()}) == 10
    assert (byes(), buttons(boss.get(TONIGHT), "Pair round")) == ([], [])


def test_two_events_and_ordinary_games_share_a_night_under_their_own_headings(boss):
    new_event(boss, "Ada", "Bo", name="Seniors")
    new_event(boss, "Cy", "Di", name="Juniors")
    attend(boss, *FIVE, "Fay")
    tap_on_the_night(boss, "Pair round 1")
    tap_on_the_night(boss, "Pair round 1")
    tap_on_the_night(boss, "Pair other games")
    for page in (words(TONIGHT), words("/tv/")):
        parts = "Seniors, round 1", "Ada", "Juniors, round 1", "Cy", "Other games", "Fay"
        assert [page.index(part) for part in parts] == sorted(map(page.index, parts))
    assert [board.table for board in night().boards] == [1, 2, 3]
    finish_round(boss)
    assert sorted(Match.objects.values_list("event", flat=True)) == ["", "Juniors", "Seniors"]


def test_a_round_is_taken_back_with_its_bye_but_not_one_that_was_booked(boss):
    new_event(boss, *FIVE, "Fay")
    book_bye(boss, "Ada", 1)
    tap_on_the_night(boss, "Pair round 1")
    assert len(byes()) == 2
    tap_on_the_night(boss, "Take back round 1")
    assert (byes(), to_play(), pairs()) == ([("Ada", 1, 0.5)], [], [])
    tap_on_the_night(boss, "Pair round 1")
    page = boss.get(TONIGHT)
    tap(boss, on(night().open_boards[0], won="a"))
    assert "Round 1 has a result, so it stays" in words(press(boss, page, "Take back"))


def test_a_booked_bye_outlasts_any_arrival(boss):
    new_event(boss, *FIVE)
    book_bye(boss, "Ada", 1)
    tap_on_the_night(boss, "Pair round 1")
    attend(boss, *FIVE, "Fay")
    assert (byes(), len(pairs())) == ([("Ada", 1, 0.5)], 2)


def test_a_late_entrant_is_offered_whoever_had_the_bye(boss):
    start_event(boss, *FIVE)
    on_page(boss, enter="", **{"enter-player": player("Fay").pk})
    attend(boss, *FIVE, "Fay")
    tap_on_the_night(boss, "Pair Fay with Eve")
    assert (byes(), pairs()[-1]) == ([], ["Eve", "Fay"])


def test_a_round_that_was_paired_ahead_is_seated_for_those_who_come(boss):
    new_event(boss, *FIVE[:4])
    on_page(boss, pair=1)
    attend(boss, "Ada", "Bo", "Cy")
    page = tap_on_the_night(boss, "Seat round 1")
    assert pairs() == [["Ada", "Cy"]]
    assert "Still to play Di – Bo Round 1" in words(page)


def test_a_second_tap_or_a_second_organiser_pairs_no_second_round(boss, deputy):
    new_event(boss, *FIVE)
    page = boss.get(TONIGHT)
    press(boss, page, "Pair round 1")
    assert "had changed" not in words(press(boss, page, "Pair round 1"))
    assert "had changed" in words(press(deputy, page, "Pair round 1"))
    assert len(to_play()) == 2


@pytest.mark.django_db(transaction=True)
def test_the_engine_runs_outside_the_lock_and_its_round_is_dropped_if_the_event_changes(
    boss, deputy, monkeypatch
):
    new_event(boss, *FIVE)

    def pair_while_one_withdraws(*arguments, engine=swiss.pair):
        assert not connection.in_atomic_block
        withdraw(deputy, "Ada")
        return engine(*arguments)

    monkeypatch.setattr(swiss, "pair", pair_while_one_withdraws)
    assert "had changed" in words(tap_on_the_night(boss, "Pair round 1"))
    assert to_play() == []


def test_with_no_legal_round_the_organiser_pairs_by_hand(boss):
    start_event(boss, "Ada", "Bo")
    finish_round(boss)
    assert "Pair it by hand" in words(tap_on_the_night(boss, "Pair round 2"))
    assert "for a second time" in words(by_hand(boss, "Bo", "Ada", 2))
    tap_on_the_night(boss, "Seat round 2")
    finish_round(boss)
    assert points() == {"Ada": 1, "Bo": 1}


def test_a_game_with_no_colours_is_paired_and_stored_with_none(boss):
    start_event(boss, *FIVE, game="Table tennis")
    finish_round(boss)
    tap_on_the_night(boss, "Pair round 2")
    finish_round(boss)
    assert list(Match.objects.values_list("white", flat=True)) == [""] * 4


def test_a_swap_changes_the_fixtures_and_passes_the_bye_on(boss):
    start_event(boss, *FIVE)
    tap(boss, control(swap=[player("Ada").pk, player("Eve").pk]))
    assert pairs() == [["Cy", "Eve"], ["Bo", "Di"]]
    assert (to_play(), byes()) == ([(1, "Cy", "Eve"), (1, "Bo", "Di")], [("Ada", 1, 1)])


def test_a_swap_can_not_pair_two_for_a_second_time(boss):
    start_event(boss, *FIVE[:4])
    finish_round(boss)
    tap_on_the_night(boss, "Pair round 2")
    (partner,) = {*next(pair for pair in pairs() if "Ada" in pair)} - {"Ada"}
    assert "a second time" in words(tap(boss, control(swap=[player(partner).pk, player("Cy").pk])))


def test_a_postponed_game_outlasts_every_ticket_and_is_played_in_its_own_round(boss, time_machine):
    start_event(boss, *FIVE)
    tap(boss, on(night().open_boards[0], unpair="1"))
    finish_round(boss)
    tickets.discard_all()
    time_machine.move_to(NOW + timedelta(days=180), tick=False)
    boss.force_login(User.objects.get(username="boss"))
    assert "Still to play Ada – Cy" in words(TONIGHT)
    tap_on_the_night(boss, "Play it now")
    finish_round(boss)
    assert (Match.objects.latest("id").round, to_play()) == (1, [])


def test_a_leaver_postpones_their_game(boss):
    start_event(boss, *FIVE)
    press(boss, attend(boss, *FIVE[1:]), "They will play it later")
    assert (pairs(), len(to_play())) == ([["Bo", "Di"]], 2)


def test_a_result_mistyped_as_round_999_begins_no_round(boss):
    start_event(boss, *FIVE)
    finish_round(boss)
    Match.objects.filter(player_a__name="Ada").update(round=999)
    assert (to_play(), len(buttons(boss.get(TONIGHT), "Pair round 2"))) == ([], 1)


def test_a_game_that_is_taken_out_of_its_event_is_not_still_to_play(boss):
    start_event(boss, *FIVE)
    finish_round(boss)
    act(boss, "take_out_of_event", [Match.objects.first()])
    assert to_play() == []


def test_the_boards_follow_a_renamed_event_and_game_and_a_merged_player(boss):
    play("Ada", "Bo", game="Chess")
    start_event(boss, *FIVE)
    on_page(boss, name="Shield")
    games.rename(None, "Chess", "Blitz")
    players.merge(None, player("Di"), player("Diana"))
    finish_round(boss)
    assert set(Match.with_byes.in_events().values_list("event", "game")) == {("Shield", "Blitz")}
    assert Match.objects.in_events().count() == 2


def test_a_walkover_that_is_corrected_to_a_draw_has_the_boards_colours(boss):
    start_event(boss, "Ada", "Bo")
    tap(boss, on(night().boards[0], walkover="b"))
    tap(boss, on(night().boards[0], correct="draw"))
    assert Match.objects.values_list("result", "walkover", "white").get() == (0.5, False, "a")


def test_stones_set_by_hand_on_an_even_board_go_to_the_weaker_player(boss, settings):
    fix(settings, GAMES="Go")
    edit_player("Ada", ogs_start_rating=1500)
    edit_player("Bo", ogs_start_rating=1530)
    start(boss, "Ada", "Bo")
    if names(night().boards[0].a) == ["Bo"]:
        tap(boss, control(swap=night().boards[0].players))
    assert not night().boards[0].stones
    tap(boss, on(night().boards[0], stones="2"))
    assert (names(night().boards[0].b), night().boards[0].stones) == (["Ada"], 2)


def test_a_scorekeeper_pairs_and_scores_and_a_visitor_only_reads(boss, scorekeeper):
    new_event(boss, *FIVE)
    assert not buttons(Client().get(TONIGHT), "Pair")
    tap_on_the_night(scorekeeper, "Pair round 1")
    finish_round(scorekeeper)
    assert Edit.objects.filter(author_name="keeper").count() == 3


def test_a_fixture_keeps_its_colours_on_a_night_without_them(boss):
    new_event(boss, "Ada", "Bo")
    on_page(boss, pair=1)
    attend(boss, "Ada", "Bo", colours="")
    tap_on_the_night(boss, "Seat round 1")
    finish_round(boss)
    assert Match.objects.get().white == "a"


def test_a_round_whose_only_game_is_postponed_does_not_hold_up_the_next(boss):
    start_event(boss, *FIVE[:3], kind="all-play-all")
    tap(boss, on(night().boards[0], unpair="1"))
    attend(boss, "Ada")
    assert buttons(boss.get(TONIGHT), "Pair round 2")


@pytest.mark.parametrize(
    ("answer", "saved"), [("Yes", ("Cup", 1)), ("This is another", ("", None))]
)
def test_an_ordinary_board_of_two_with_a_fixture_asks_which_game_it_is(boss, answer, saved):
    new_event(boss, "Ada", "Bo")
    on_page(boss, pair=1)
    start(boss, "Ada", "Bo")
    question = tap(boss, on(night().boards[0], won="a"))
    assert "Is this their game in Cup, round 1?" in words(question)
    press(boss, question, answer)
    assert Match.objects.values_list("event", "round").get() == saved
