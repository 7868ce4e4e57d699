"""What else can happen to results, players and options during a night."""

import pytest

from ladder.models import Match
from ladder.recording import players, results
from tests.club import edit_player, filled, play, player, words
from tests.environment import fix
from tests.factories import PlayerFactory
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


@pytest.mark.parametrize("other", [{"on": "2026-03-19"}, {"on": "2026-03-20", "ranked": False}])
def test_yesterdays_game_or_a_casual_one_does_not_take_a_board(boss, other):
    start(boss, "Ada", "Bo")
    play("Ada", "Bo", **other)
    assert len(night().open_boards) == 1


def test_a_result_corrected_to_other_players_frees_its_board(boss):
    start(boss, "Ada", "Bo")
    finish_round(boss)
    zed = player("Zed").pk
    results.correct(None, [Match.objects.get().pk], lambda result: result._replace(player_a=zed))
    assert len(night().open_boards) == 1


def test_a_swap_leaves_an_earlier_board_that_was_undone(boss):
    start(boss, "Ada", "Bo", "Cy", "Di")
    finish_round(boss)
    tap(boss, control(action="pair"))
    earlier, _, one, other = night().boards
    tap(boss, on(earlier, undo=earlier.result_id))
    moved = next(it for it in one.players if it in earlier.players)
    tap(boss, control(swap=[moved, next(it for it in other.players if it not in earlier.players)]))
    assert night().boards[0].players == earlier.players
    assert moved in night().boards[3].players


def test_an_old_form_leaves_the_options_that_another_organiser_set(boss, scorekeeper):
    start(boss, "Ada", "Bo")
    old = filled(scorekeeper.get(TONIGHT))
    attend(boss, "Ada", "Bo", tables=2, colours="on")
    sent = {name: old[name] for name in old if name != "board"} | {"guest": "Cy"}
    scorekeeper.post(TONIGHT, sent)
    assert (night().tables, night().colours, len(night().present)) == (2, True, 3)


def test_a_merged_player_keeps_their_bye_and_a_retired_one_leaves_but_their_board_stays(boss):
    start(boss, "Ada", "Bo", "Cy")
    (bye,), (leaver,) = names(night().waiting), names(night().boards[0].a)
    players.merge(None, player(bye), player("Real"))
    assert night().left_out == [[player("Real").pk]]
    edit_player(leaver, retired=True)
    assert (len(night().boards), len(night().present)) == (1, 2)


def test_a_small_board_is_recorded_and_takes_fewer_stones(boss):
    for name, rating in (("Ada", 1500), ("Bo", 2100)):
        PlayerFactory(name=name, ogs_start_rating=rating)
    play("Ada", "Bo", game="Go", board_size=9)
    start(boss, "Ada", "Bo")
    finish_round(boss)
    assert Match.objects.values_list("board_size", "handicap").latest("id") == (9, 1)


def test_a_new_clubs_first_night_is_of_its_challenge_ladders_game(boss, settings):
    fix(settings, CHALLENGE_REACH="Squash:2; Tennis:3 Pool:4")
    start(boss, "Ada", "Bo")
    finish_round(boss)
    assert "Challenge anyone up to 2 rungs" in words("/challenge/")
    play("Ada", "Bo", game="Pool")
    assert "up to 4 rungs" in words("/challenge/?game=pool")


def test_a_tap_from_the_last_night_saves_nothing_in_the_next(boss):
    start(boss, "Ada", "Bo")
    old = on(night().boards[0], won="a")
    tap(boss, old)
    tap(boss, control(action="again"))
    start(boss, "Ada", "Bo")
    tap(boss, old)
    assert Match.objects.count() == 1


@pytest.mark.parametrize("walkover", ["draw", "nobody"])
def test_a_walkover_to_neither_side_is_ignored(boss, walkover):
    start(boss, "Ada", "Bo")
    tap(boss, on(night().open_boards[0], won="a", walkover=walkover))
    assert [*Match.objects.values_list("result", "walkover")] == [(1, False)]
