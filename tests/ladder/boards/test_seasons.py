import pytest

from tests.club import PAGES, board, by_name, edit_player, play, round_robin, words
from tests.environment import fix


@pytest.fixture
def two_seasons(settings):
    fix(settings, SEASON_STARTS="09-01")
    round_robin(["Di", "Cy", "Bo", "Ada"], on="2025-08-31")
    round_robin(on="2025-09-01")


def test_a_club_with_none_of_it_set_sees_none_of_it(client):
    round_robin(on="2025-01-10")
    for path in (*PAGES, "/players/ada/"):
        assert not {"season", "challenge", "rung", "break"} & set(words(path).lower().split()), path
    assert [client.get(path).status_code for path in ("/season/", "/challenge/")] == [404, 404]


def test_a_season_starts_afresh_and_any_of_its_days_names_it(two_seasons):
    assert by_name("rating", "/season/") == by_name("rating", "/monthly/", month="2025-09")
    assert by_name("rank", "/season/", season="2025-02-03")["Di"] == 1
    assert "Season 2024/25 Di takes the title" in words("/season/?season=2025-08-31")


def test_other_lists_take_a_season_as_they_take_a_month(two_seasons):
    assert by_name("wins", "/most-wins/", season="2024-09-01")["Di"] == 3
    assert by_name("win_rate", "/win-rate/", season="2025-09-01")["Di"] == 0
    assert len(board("/history/", season="2025-09-01")["rows"]) == 6


def test_season_titles_come_first_and_only_once_the_season_has_ended(two_seasons):
    edit_player("Ada", retired=True)
    assert "Season Champion Rating 2024/25 Di 1246 Month" in words("/champions/?as_of=2027-01-01")
    assert "1 season title 2024/25 1 monthly title" in words("/players/di/")
    assert board("/champions/")["seasons"][0]["season"] == "2024-09-01"
    assert by_name("rank", "/season/")["Ada"] == 1


@pytest.mark.parametrize(
    ("starts", "name"),
    [
        ("01-01", "2026"),
        ("01-01,04-01,07-01,10-01", "Jan – Mar 2026"),
        ("10-15,04-15", "15 Oct 2025 – 14 Apr 2026"),
    ],
)
def test_changing_the_setting_recuts_the_past(two_seasons, settings, starts, name):
    fix(settings, SEASON_STARTS=starts)
    assert f"Season {name} Nobody is ranked yet" in words("/season/")
    assert len(board("/season/", season="2025-09-01")["rows"]) == 4


def test_a_finished_season_has_a_review_with_a_link_preview(two_seasons, client):
    page = client.get("/season/review/")
    assert '<meta property="og:description" content="Di takes the title">' in page.text
    for phrase in ("1 Di 1246", "Most improved Di +46", "Longest streak Di 3", "Most active Ada"):
        assert phrase in words(page)
    assert client.get("/season/review/?season=2026-01-01").url == "/season/?season=2025-09-01"


def test_the_wall_can_show_the_season(two_seasons):
    assert "Season 2025/26 · 20 March 2026 Ada leads" in words("/tv/?board=season")


def test_every_page_agrees_on_a_break(settings, client):
    fix(settings, BREAKS="07-01..08-31")
    play("Ada", "Bo", on="2025-06-25")
    assert by_name(as_of="2025-08-31")["Ada"] == 1216
    assert "Nobody has played" not in words("/?as_of=2025-08-31")
    assert by_name(as_of="2025-09-10")["Ada"] == pytest.approx(1215.5904)
    page = client.get("/players/ada/?as_of=2025-09-10")
    assert "Decay while idle −0.41 Rating 1215.59" in words(page)
    points = page.context["career"].timeline(100)
    assert {one.value for one in points[1:] if one.day.month < 9} == {1216}
    assert points[-1].value == pytest.approx(1215.5904)
    assert "from 1 July to 31 August are a break" in words("/rules/")


def test_each_game_opens_in_its_own_system(settings):
    fix(settings, RATING_SYSTEM="elo, Table Tennis:glicko2")
    for game in ("Chess", "Table tennis"):
        play("Ada", "Bo", game=game)
    assert by_name(game="chess")["Ada"] == by_name(game="table-tennis", system="elo")["Ada"] == 1216
    assert round(by_name(game="table-tennis")["Ada"]) == 1662
