"""What Share sends from each page that has it."""

import re
from html import unescape

import pytest
from django.test import Client

from tests.club import play, round_robin
from tests.environment import fix
from tests.ladder.tonight.running import finish_round, start


@pytest.fixture(autouse=True)
def club(settings):
    settings.SITE_URL = "https://club.example"
    fix(settings, CLUB_NAME="Rooks")
    fix(settings, SEASON_STARTS="09-01", CHALLENGE_REACH="2")


def shared(address):
    (text,) = re.findall('data-share="(.*?)"', Client().get(address).text, re.DOTALL)
    return unescape(text).replace("https://club.example", "").split("\n")


@pytest.mark.parametrize(
    ("address", "heading", "first", "link"),
    [
        ("/?q=di", "All-Time Standings", "1. Ada 1246", "/"),
        ("/monthly/", "Monthly board, March 2026", "1. Ada 1246", "/monthly/?month=2026-03"),
        (
            "/most-wins/?month=2026-03",
            "Most Wins, March 2026",
            "1. Ada 3",
            "/most-wins/?month=2026-03",
        ),
        ("/win-rate/", "Best Win Rate", "1. Ada 100%", "/win-rate/"),
        ("/challenge/", "Challenge ladder", "1. Ada", "/challenge/"),
        ("/events/cup/", "Cup", "1. Ada 3", "/events/cup/"),
    ],
)
def test_a_board_shares_its_first_lines(address, heading, first, link):
    round_robin(game="Chess", event="Cup")
    lines = shared(address)
    assert (lines[:2], lines[-1], len(lines)) == ([f"Rooks · {heading} · Chess", first], link, 6)


def test_a_result_shares_its_score_and_changes():
    match = play('Ada "A" <b>', "Bo", 0, score="5-11", game="Chess", notes="private")
    assert shared(match.get_absolute_url()) == [
        "Rooks · 18 March 2026 · Chess",
        'Bo beat Ada "A" <b> 11-5',
        'Bo 1216 (+16.0) · Ada "A" <b> 1184 (−16.0)',
        match.get_absolute_url(),
    ]


def test_a_review_shares_its_podium_and_a_link_to_that_season():
    round_robin(on="2025-06-01")
    _heading, headline, *podium, link = shared("/season/review/")
    assert (headline, podium[0], len(podium)) == ("Ada takes the title", "1. Ada 1246", 3)
    assert link == "/season/review/?season=2024-09-01"


def test_a_night_shares_its_gains(boss):
    start(boss, "Ada", "Bo")
    finish_round(boss)
    assert shared("/tonight/")[1:] == ["Ada +16 · Bo −16", "/"]


def test_another_day_or_system_is_named():
    round_robin(game="Chess")
    heading = shared("/?system=glicko2&as_of=2026-03-19")[0]
    assert heading.endswith("Chess · Glicko-2 · 19 March 2026")
