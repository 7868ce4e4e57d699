"""Gus has joined as Ada by mistake, and an admin gives him his games."""

import pytest

from ladder.models import Match
from ladder.models.records import Result
from ladder.recording import disputes
from tests.club import buttons, filled, play, player, words
from tests.ladder.admin.using import undo
from tests.ladder.reporting.playing import phone_of, report, respond, stored


@pytest.fixture
def claimant():
    player("Gus")
    return phone_of("Ada")


def their_phone(boss):
    return boss.get(f"/admin/joining/{player('Ada').pk}/", {"since": "2026-03-01"})


def move(boss, **fields):
    page = their_phone(boss)
    sent = filled(page) | {"move": "", "right": player("Gus").pk} | fields
    return boss.post(page.wsgi_request.path, sent, follow=True)


def results():
    return [Result.of(match) for match in Match.objects.in_replay_order()]


def test_a_move_takes_the_seat_and_the_word_and_is_undone_as_one(claimant, boss):
    gus, bo = player("Gus"), phone_of("Bo")
    play("Ada", "Di")
    report(claimant, "won", "Bo")
    respond(bo, Match.objects.latest("id"), "confirm")
    for name, action in (("Cy", "confirm"), ("Eve", "dispute")):
        report(phone_of(name), "won", "Ada")
        respond(claimant, Match.objects.latest("id"), action)
    before = results()
    move(boss)
    assert stored() == ["Ada beat Di", "Gus beat Bo", "Cy beat Gus", "Eve beat Gus"]
    _own, reported, confirmed, disputed = disputes.cases_of(Match.objects.in_replay_order())
    assert (reported.reporter, reported.confirmers) == (gus, [player("Bo")])
    assert (confirmed.reporter, confirmed.confirmers) == (player("Cy"), [gus])
    assert (disputed.objector, disputed.match.disputed) == (gus, True)
    undo(boss)
    assert results() == before


def test_a_game_that_the_right_player_is_in_stops_the_move_until_it_is_unticked(claimant, boss):
    report(claimant, "won", "Bo")
    report(claimant, "won", "Gus")
    assert "Gus is already in this game: Ada beat Gus" in words(move(boss))
    assert stored() == ["Ada beat Bo", "Ada beat Gus"]
    move(boss, listed=Match.objects.earliest("id").pk)
    assert stored() == ["Gus beat Bo", "Ada beat Gus"]


def test_the_first_button_moves_and_does_nothing_without_a_player(claimant, boss):
    report(claimant, "won", "Bo")
    page = their_phone(boss)
    assert [button["name"] for button in buttons(page)[-2:]] == ["move", "delete"]
    assert "Choose one player" in words(move(boss, right=""))
    assert stored() == ["Ada beat Bo"]
