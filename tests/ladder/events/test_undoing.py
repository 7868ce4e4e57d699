"""An undo leaves an event whole, or is refused."""

import pytest

from ladder.club.event_list import Events
from ladder.models import Match
from ladder.recording import games, players
from ladder.recording.refusals import Refused
from ladder.trail.models import Edit
from tests.club import import_text, play, player, press, words
from tests.ladder.admin.using import act, delete, undo
from tests.ladder.events.running import (
    FIVE,
    book_bye,
    byes,
    event,
    new_event,
    on_page,
    to_play,
    withdraw,
)

PAIRED = [(1, "Ada", "Cy"), (1, "Bo", "Di")]


def last():
    return Edit.objects.latest("id")


def tap(client, label, page="/admin/events/cup/"):
    return press(client, client.get(page), label)


@pytest.fixture
def pairing(boss):
    new_event(boss, *FIVE)
    on_page(boss, pair=1)
    return last()


def test_a_bye_does_not_come_back_into_a_round_that_was_paired_again(boss, pairing):
    on_page(boss, take_back=1)
    taken_back = last()
    on_page(boss, pair=1)
    assert "a game or a bye in round 1 now" in words(undo(boss, taken_back))
    assert byes() == [("Eve", 1, 1)]


def test_a_booked_bye_does_not_come_back_over_a_fixture(boss, pairing):
    book_bye(boss, "Ada", 2)
    on_page(boss, remove_bye=Match.with_byes.latest("id").pk)
    removed = last()
    on_page(boss, pair=2)
    assert "a game or a bye in round 2 now" in words(undo(boss, removed))


def test_a_pairing_stays_once_its_round_has_a_result(boss, pairing):
    tap(boss, "Ada won")
    assert "Round 1 has a result" in words(undo(boss, pairing))
    assert (to_play(), len(byes())) == (PAIRED[1:], 1)


def test_a_deleted_event_comes_back_and_goes_again_unless_its_name_is_taken(boss, pairing):
    tap(boss, "Ada won")
    tap(boss, "Delete the event", "/admin/events/cup/delete/")
    undo(boss), undo(boss)
    assert Events().all == []
    deleted = last()
    new_event(boss, "Ada", "Bo")
    assert "Two events would be called Cup" in words(undo(boss, deleted))


def test_two_games_that_each_run_a_cup_are_not_merged(boss, pairing):
    play("Ada", "Bo", game="Chess"), play("Ada", "Bo", game="Rapid")
    new_event(boss, "Ada", "Bo", game="Rapid")
    with pytest.raises(Refused, match="Two events would be called Cup"):
        games.rename(None, "Chess", "Rapid")


def test_a_merge_of_games_stays_once_its_event_has_been_played_on(boss, pairing):
    play("Ada", "Bo", game="Chess"), play("Ada", "Bo", game="Rapid")
    merged = games.rename(None, "Chess", "Rapid")
    tap(boss, "Ada won")
    assert "Undo that one first" in words(undo(boss, merged))


def test_an_import_is_undone_after_its_event_is_renamed_and_leaves_none(boss):
    import_text("date,winner,loser\n2026-03-01,Ada,Bo", "--event=Cup", "--event-kind=swiss")
    imported = last()
    on_page(boss, name="Open")
    undo(boss, imported)
    assert (Match.objects.count(), Events().all) == (0, [])
    new_event(boss, *FIVE, name="Open", game="General")
    assert [len(event.entrants) for event in Events().all] == [5]


@pytest.mark.parametrize("is_deleted", [True, False], ids=["deleted", "taken out"])
def test_a_result_returns_to_its_renamed_event_and_not_to_a_new_namesake(boss, pairing, is_deleted):
    tap(boss, "Ada won")
    match = Match.objects.get()
    delete(boss, match) if is_deleted else act(boss, "take_out_of_event", [match])
    gone = last()
    on_page(boss, name="Cup 2026")
    new_event(boss, "Ada", "Bo")
    undo(boss, gone)
    assert Match.objects.get().event == "Cup 2026"


def test_undoing_put_in_an_event_opens_the_fixture_again(boss, pairing):
    act(boss, "put_in_event", [play("Ada", "Cy", game="Chess")], event="Cup", round=1)
    assert to_play() == PAIRED[1:]
    undo(boss)
    assert to_play() == PAIRED


def test_a_merged_or_deleted_player_gets_their_game_back(boss, pairing):
    zed, _fay = player("Zed"), player("Fay")
    for remove in (
        lambda: players.merge(None, player("Ada"), zed),
        lambda: players.delete(None, [player("Ada").pk]),
    ):
        removed = remove()
        on_page(
            boss,
            rules="",
            kind="swiss",
            rounds=event().rounds + 1,
            tie_breaks="buchholz buchholz_cut sonneborn_berger",
        )
        undo(boss, removed)
        assert to_play() == PAIRED


def test_merging_a_withdrawn_duplicate_leaves_the_real_player_in(boss, pairing):
    withdraw(boss, "Eve")
    players.merge(None, player("Eve"), player("Ada"))
    assert event().withdrawn == []
