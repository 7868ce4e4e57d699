from datetime import date, timedelta

from ratings.breaks import Breaks
from ratings.rules import Rules
from tests.club import play, round_robin, words


def nights(first, count, every):
    for night in range(count):
        round_robin(on=str(date.fromisoformat(first) + timedelta(night * every)))


def test_the_page_shows_meaning_value_and_source_and_no_secret(boss, scorekeeper, monkeypatch):
    monkeypatch.setenv("ELO_K", "24")
    monkeypatch.setenv("CLUB_PASSCODE", "hush")
    text = words(boss.get("/admin/settings/"))
    assert "ELO_K 24 from the environment The most that one game" in text
    assert "GATE_OPPONENTS 3 the default" in text
    assert "CLUB_PASSCODE set from the environment" in text
    assert "hush" not in text
    assert "ladder.env" in text
    assert scorekeeper.get("/admin/settings/").status_code == 403


def test_footer_links_are_on_every_page(settings, client):
    settings.FOOTER_LINKS = [("Impressum", "https://example.org/legal")]
    assert all("Impressum" in words(path) for path in ("/", "/nothing/"))


def test_a_weekly_club_gets_no_advice(boss):
    nights("2026-01-01", 10, every=7)
    assert "Settings" not in words(boss.get("/admin/")).replace("Settings Download", "")


def test_a_monthly_club_is_told_of_the_grace_until_it_is_set(boss, settings):
    nights("2025-10-01", 6, every=28)
    assert "DECAY_GRACE_DAYS=35" in words(boss.get("/admin/"))
    settings.RULES = Rules.of(DECAY_GRACE_DAYS=35)
    assert "DECAY" not in words(boss.get("/admin/"))


def test_a_club_that_shut_for_the_summer_is_told_of_breaks(boss, settings):
    nights("2025-06-04", 4, every=7)
    nights("2025-09-03", 4, every=7)
    assert "add 06-26..09-02 to BREAKS" in words(boss.get("/admin/"))
    settings.RULES = Rules.of(BREAKS=Breaks.read("07-01..08-31"))
    assert "BREAKS" not in words(boss.get("/admin/"))


def test_two_friends_are_told_of_the_gate_and_a_misspelt_game_is_named(boss, settings):
    settings.CHALLENGE_REACH = "sqash:3"
    for _ in range(10):
        play("Ada", "Bo", game="Squash")
    text = words(boss.get("/admin/"))
    assert "GATE_OPPONENTS=1" in text
    assert "CHALLENGE_REACH names “sqash”" in text
