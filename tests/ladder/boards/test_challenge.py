import pytest

from ladder.models import Match, Player
from ladder.recording import players
from tests.club import board, command, filled, forget_everything, import_text, play, player, words
from tests.ladder.admin.using import undo
from tests.ladder.reporting.playing import phone_of, report, respond

ORDER = "/admin/opening-order/"


@pytest.fixture(autouse=True)
def squash(settings):
    settings.CHALLENGE_REACH = "squash:2"
    players.set_opening_order(None, [player(name).pk for name in ("Ann", "Bo", "Cy", "Di")])


def rungs(**query):
    return [row["player"] for row in board("/challenge/", **query)["rows"]]


def test_the_opening_order_shows_before_any_result():
    assert board("/challenge/")["rows"][0] == {
        "rank": 1,
        "player": "Ann",
        "slug": "ann",
        "movement": 0,
    }
    assert "Ann has held the top from the start" in words("/challenge/")


def test_wins_and_walkovers_move_the_rungs_and_casual_games_do_not():
    play("Di", "Bo", on="2026-03-01", game="Squash")
    play("Cy", "Ann", ranked=False)
    walkover = play("Eli", "Bo", walkover=True)
    assert rungs() == ["Ann", "Di", "Eli", "Bo", "Cy"]
    assert rungs(as_of="2026-02-28") == ["Ann", "Bo", "Cy", "Di"]
    assert "Eli joins on rung 3. Bo, Cy move down one." in words(walkover.get_absolute_url())


def test_a_disputed_result_moves_nobody():
    play("Ann", "Bo", game="Squash")
    report(phone_of("Di"), "won", "Bo")
    respond(phone_of("Bo"), Match.objects.latest("id"), "dispute")
    assert rungs() == ["Ann", "Bo", "Cy", "Di"]


def test_the_page_and_the_wall_say_how_long_the_top_has_been_held():
    play("Bo", "Ann", on="2026-03-10", game="Squash")
    for path in ("/challenge/", "/tv/?board=challenge"):
        assert "Bo has held the top for 10 days" in words(path)


def test_a_players_page_says_whom_they_may_challenge_with_the_odds():
    play("Ann", "Cy", game="Squash")
    wanted = "On rung 3 May challenge Odds of winning 1 Ann 45% 2 Bo 48% "
    wanted += "May be challenged by Odds of winning 4 Di"
    assert wanted in words("/players/cy/")
    assert wanted in words(phone_of("Cy").get("/me/"))


def test_only_the_named_game_has_a_ladder(client):
    play("Bo", "Ann", game="Squash")
    play("Di", "Ann", game="Chess")
    play("Di", "Ann", game="Chess")
    assert rungs()[0] == "Bo"
    assert client.get("/challenge/?game=chess").status_code == 404
    assert "rung" not in words("/players/di/")
    assert 'href="/challenge/?instead_of=chess"' in client.get("/?game=chess").text


def test_starting_rungs_go_through_the_results_file():
    play("Di", "Cy", game="Squash")
    play("Ann", "Bo")
    before, exported = rungs(), command("export_results")
    forget_everything()
    import_text(exported)
    assert rungs() == before == ["Ann", "Bo", "Di", "Cy"]


def test_an_organiser_moves_names_saves_once_and_can_undo_it(boss):
    page = boss.get(ORDER)
    for button, name in (("up", "Cy"), ("down", "Ann"), ("remove", "Bo"), ("add", "Eli")):
        page = boss.post(ORDER, filled(page) | {button: player(name).pk})
    assert rungs() == ["Ann", "Bo", "Cy", "Di"]
    boss.post(ORDER, filled(page) | {"save": ""})
    assert rungs() == ["Cy", "Ann", "Di", "Eli"]
    undo(boss)
    assert rungs() == ["Ann", "Bo", "Cy", "Di"]


def test_an_old_tab_does_not_replace_a_newer_order_unasked(boss):
    old = filled(boss.get(ORDER))
    players.set_opening_order(None, [player("Di").pk])
    assert "Someone has just changed" in words(boss.post(ORDER, old | {"save": ""}))
    assert Player.objects.exclude(start_rung=None).count() == 1


def test_the_tab_takes_the_day_and_system_to_another_games_ladder_and_back(client):
    play("Bo", "Ann", game="Squash", on="2026-01-01")
    play("Di", "Ann", game="Go", on="2026-01-01")
    kept = "system=glicko2&amp;as_of=2026-02-01"
    tab = f"/challenge/?instead_of=go&amp;{kept}"
    assert f'href="{tab}"' in client.get("/?game=go&system=glicko2&as_of=2026-02-01").text
    page = client.get(tab.replace("&amp;", "&"))
    assert "1 Feb" in words(page)
    assert f'href="/?game=go&amp;{kept}"' in page.text
