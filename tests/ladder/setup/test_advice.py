import re
from datetime import date, timedelta
from html import unescape

from ladder.club import club_settings
from ladder.config.hosts import Host
from tests.club import command, play, press, round_robin, words
from tests.environment import fix


def nights(first, count, every):
    for night in range(count):
        round_robin(on=str(date.fromisoformat(first) + timedelta(night * every)))


def take(boss, button):
    """Tap a piece of advice on the home page, and save what it shows."""
    (address,) = re.findall(f'href="([^"]*)">{button}<', boss.get("/admin/").text)
    press(boss, boss.get(unescape(address)), "Save")
    assert button not in words(boss.get("/admin/"))
    return club_settings.load()


def test_a_weekly_club_gets_no_advice(boss):
    nights("2026-01-01", 10, every=7)
    assert boss.get("/admin/").context["advice"] == []


def test_a_monthly_club_takes_a_longer_grace(boss):
    nights("2025-10-01", 6, every=28)
    assert take(boss, "Allow 35 days away").rules.club_elo.grace_days == 35


def test_a_summer_closure_is_added_to_the_breaks(boss):
    command("configure", "BREAKS=12-20..01-06")
    nights("2025-06-04", 4, every=7)
    nights("2025-09-03", 4, every=7)
    assert take(boss, "Make it a yearly break").text("BREAKS") == "12-20..01-06,06-26..09-02"


def test_two_friends_lower_the_gate_and_drop_a_misspelt_game(boss):
    command("configure", "CHALLENGE_REACH=sqash:3,squash:2")
    for _ in range(10):
        play("Ada", "Bo", game="Squash")
    assert take(boss, "Rank them").rules.gate == 1
    assert take(boss, "Remove it").challenge_reach == "squash:2"


def test_a_handicap_club_takes_bayes_for_go_alone(boss):
    command("configure", "RATING_SYSTEM=glicko2")
    for _ in range(10):
        play("Ada", "Bo", game="Go", handicap=3)
    assert take(boss, "Use Bayes").rating_system == "glicko2,Go:bayes"


def test_advice_on_a_fixed_rule_says_where_to_take_it(boss, settings):
    fix(settings, DECAY_GRACE_DAYS=7)
    nights("2025-10-01", 6, every=28)
    text = words(boss.get("/admin/"))
    assert "Set DECAY_GRACE_DAYS=35 there" in text
    assert "Allow 35" not in text


def test_a_host_asks_for_the_zone_until_one_is_chosen(boss, settings):
    settings.HOST = Host("Render", [], "")
    assert "Choose the time zone" in words(boss.get("/admin/"))
    command("configure", "TIME_ZONE=Europe/Berlin")
    assert "Choose the time zone" not in words(boss.get("/admin/"))
