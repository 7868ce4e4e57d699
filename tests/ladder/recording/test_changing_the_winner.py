"""Every way of changing a winner treats the score alike."""

import pytest

from ladder.models import Match
from ladder.text.scores import flipped, winner_first
from tests.club import import_text, player, press
from tests.ladder.admin.using import change, record
from tests.ladder.reporting.playing import respond
from tests.ladder.tonight.running import night, on, start, tap


def scored(score):
    """Give the one result its score, as a later confirmation would."""
    Match.objects.update(score=score)
    return Match.objects.get()


def by_the_form(boss, bo, score):
    record(boss, "Ada", "Bo")
    change(boss, scored(score), outcome="0")


def by_swapping_the_seats(boss, bo, score):
    record(boss, "Ada", "Bo")
    change(boss, scored(score), player_a=player("Bo").pk, player_b=player("Ada").pk)


def by_an_objection(boss, bo, score):
    record(boss, "Ada", "Bo")
    respond(bo, scored(score), "dispute", claim="0")
    press(boss, boss.get("/admin/"), "Take")


def by_an_objection_from_before_the_score(boss, bo, score):
    record(boss, "Ada", "Bo")
    respond(bo, Match.objects.get(), "dispute", claim="0")
    scored(score)
    press(boss, boss.get("/admin/"), "Take")


def by_a_board(boss, bo, score):
    start(boss, "Ada", "Bo")
    ada, other = "ab" if night().boards[0].a[0] == player("Ada").pk else "ba"
    tap(boss, on(night().boards[0], won=ada))
    scored(score if ada == "a" else flipped(score))
    tap(boss, on(night().boards[0], correct=other))


def by_a_sheet(boss, bo, score):
    rows = "date,player a,player b,result\n2026-03-02,Ada,Bo,{}\n"
    import_text(rows.format("1-0"))
    scored(score)
    import_text(rows.format("0-1"), "--changed=2")


WAYS = (
    by_the_form,
    by_swapping_the_seats,
    by_an_objection,
    by_an_objection_from_before_the_score,
    by_a_board,
    by_a_sheet,
)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("score", "left"), [("21-12", "21-12"), ("12-21", "21-12"), ("W+3.5", "")])
def test_a_score_is_turned_to_the_new_winner_or_goes(boss, bo, way, score, left):
    way(boss, bo, score)
    match = Match.objects.get()
    assert (str(match), winner_first(match.score, match.result)) == ("Bo beat Ada", left)


def test_a_win_that_becomes_a_draw_loses_its_score_and_a_note_changes_none(boss):
    record(boss, "Ada", "Bo")
    change(boss, scored("W+3.5"), notes="close")
    assert Match.objects.get().score == "W+3.5"
    change(boss, scored("3-1"), outcome="0.5")
    assert Match.objects.get().score == ""
