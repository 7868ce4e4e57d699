"""Who plays whom, who waits and who has White, as the night's page shows it."""

import re

import pytest
from django.test import Client

from tests.club import play, words
from tests.environment import fix
from tests.factories import PlayerFactory
from tests.ladder.tonight.running import TONIGHT, attend, control, finish_round, start, tap

LONG_AGO = "2026-01-10"


def open_games():
    """Return the two names on each unplayed board, White's first."""
    page = Client().get(TONIGHT).text
    return re.findall(r'class="pairing"[^>]*aria-label="\d+: (\w+) – (\w+)"', page)


def pairs():
    return sorted(sorted(game) for game in open_games())


def next_round(client):
    finish_round(client)
    tap(client, control(action="pair"))


def test_nobody_sits_out_twice_before_everyone_has_once(scorekeeper):
    # Eve is so far ahead that every round would be closer without her.
    for _ in range(12):
        play("Eve", "Zed", on=LONG_AGO)
    everyone, sat_out = ["Ada", "Bo", "Cy", "Di", "Eve"], []
    start(scorekeeper, *everyone)
    for _ in everyone:
        seated = [name for game in open_games() for name in game]
        sat_out += [name for name in everyone if name not in seated]
        next_round(scorekeeper)
    assert sat_out[0] == "Eve"
    assert sorted(sat_out) == everyone


def test_a_waiting_latecomer_plays_before_those_who_have_just_played(scorekeeper):
    start(scorekeeper, "Ada", "Bo", "Cy", tables=1)
    for _ in range(5):
        next_round(scorekeeper)
    (playing,) = open_games()
    (waiting,) = {"Ada", "Bo", "Cy"} - set(playing)
    attend(scorekeeper, "Ada", "Bo", "Cy", "Di")
    next_round(scorekeeper)
    assert pairs() == [[waiting, "Di"]]


def test_white_goes_to_whoever_has_had_it_less(scorekeeper):
    for white in "aab":
        play("Ada", "Bo", 0, white=white)
    start(scorekeeper, "Ada", "Bo", colours="on")
    assert open_games() == [("Bo", "Ada")]


def test_between_equals_white_goes_to_whoever_had_black_last(scorekeeper):
    for white in "ba":
        play("Ada", "Bo", 0, white=white)
    start(scorekeeper, "Ada", "Bo", colours="on")
    assert open_games() == [("Bo", "Ada")]


def test_white_in_a_handicap_game_does_not_use_up_a_turn(scorekeeper):
    play("Ada", "Bo", 0, white="a", handicap=2)
    start(scorekeeper, "Ada", "Bo", colours="on", stones="")
    assert open_games() == [("Ada", "Bo")]


@pytest.mark.parametrize(
    ("gate", "met_on", "meet_again"),
    [(0, LONG_AGO, True), (0, "2026-03-13", False), (3, LONG_AGO, False)],
    ids=["ranked", "met last week", "short of the gate"],
)
def test_the_closest_pair_meet_again_unless_they_just_did_or_need_new_opponents(
    scorekeeper, settings, gate, met_on, meet_again
):
    fix(settings, GATE_OPPONENTS=gate)
    play("Ada", "Yan", on=LONG_AGO)
    play("Bo", "Zed", on=LONG_AGO)
    play("Ada", "Bo", 0.5, on=met_on)
    start(scorekeeper, "Ada", "Bo", "Cy", "Di")
    assert len(pairs()) == 2
    assert (["Ada", "Bo"] in pairs()) == meet_again


def test_a_player_with_no_rating_is_paired_as_an_average_one(scorekeeper, settings):
    fix(settings, RATING_SYSTEM="ogs")
    for name, rating in (("Ada", 2000), ("Bo", 1100), ("Cy", 1000)):
        PlayerFactory(name=name, ogs_start_rating=rating)
    start(scorekeeper, "Ada", "Bo", "Cy", "Di")
    assert pairs() == [["Ada", "Di"], ["Bo", "Cy"]]


@pytest.mark.parametrize(("system", "stones"), [("elo", 8), ("ogs", 6)])
def test_no_more_stones_are_suggested_than_the_system_would_rate(
    scorekeeper, settings, system, stones
):
    fix(settings, RATING_SYSTEM=system)
    for name, rating in (("Ada", 1300), ("Bo", 2100)):
        PlayerFactory(name=name, ogs_start_rating=rating)
    play("Cy", "Di", game="Go")
    assert f"Bo {stones} stones Ada" in words(start(scorekeeper, "Ada", "Bo", stones="on"))
