"""Where a page's links lead."""

import re
from html import unescape

import pytest
import segno
from django.test import Client

from tests.club import PAGES, play, round_robin, words
from tests.factories import PlayerFactory


def links(path):
    """Each link's address, by its words."""
    found = re.findall(r'<a\s[^>]*?href="(.*?)".*?>(.*?)</a>', Client().get(path).text, re.DOTALL)
    return [(" ".join(re.sub("<.*?>", "", text).split()), unescape(href)) for href, text in found]


def link(path, name):
    return dict(links(path))[name]


@pytest.fixture
def two_games():
    round_robin(game="Pool")
    play("Ada", "Bo", game="Darts")


@pytest.mark.parametrize("path", PAGES)
def test_with_several_games_every_link_names_its_own(two_games, path):
    ours = [
        href for _name, href in links(path) if not href.startswith(("#", "/admin/", "/language/"))
    ]
    assert ours
    assert [href for href in ours if "game=" not in href] == []


def test_the_walls_code_names_the_game(two_games, client, monkeypatch):
    encoded, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda text: encoded.append(text) or make(text))
    client.get("/tv/")
    assert encoded == ["http://testserver/?game=pool"]


def test_a_club_with_one_ladder_has_plain_links():
    round_robin()
    assert link("/", "History") == "/history/"


def test_a_bare_link_opens_the_ladder_that_the_player_plays_most(two_games):
    play("Eve", "Ada", game="Pool")
    play("Eve", "Bo", game="Darts")
    play("Eve", "Cy", game="Darts")
    assert "· Darts Eve" in words("/players/eve/")


def test_changing_game_keeps_singles_or_doubles_where_the_game_has_them(two_games):
    for game in ("Pool", "Darts", "Darts"):
        play("Ada & Bo", "Cy & Di", game=game)
    play("Ada", "Bo", game="Chess")
    assert link("/?game=darts&doubles=1", "Pool") == "/?game=pool&doubles=1"
    assert link("/?game=darts&doubles=1", "Chess") == "/?game=chess"
    assert link("/?game=pool", "Darts") == "/?game=darts"


def test_a_players_two_pagers_leave_each_other_alone():
    for number in range(16):
        play("Ada", f"Rival {number}")
    pagers = [href for name, href in links("/players/ada/?page=2") if name == "Next"]
    assert pagers == ["/players/ada/?page=2&opponents=2"]


def test_an_error_page_keeps_the_game_unless_that_is_the_error(two_games):
    for path in ("/players/zed/?game=darts", "/?game=darts&as_of=x", "/nothing/?game=darts"):
        assert link(path, "Go to the standings") == "/?game=darts"
    assert link("/?game=golf", "Go to the standings") == "/"


def test_only_systems_that_can_rate_the_ladder_are_offered():
    PlayerFactory(name="Sensei", ogs_start_rating=2100)
    play("Sensei", "Ada", game="Go")
    round_robin(game="Tennis")
    play("Ada & Bo", "Cy & Di", game="Tennis")
    assert "Ratings by Club Elo OGS Glicko-2" in words("/?game=go")
    assert "Ratings by Club Elo Glicko-2" in words("/?game=tennis")
    assert "Glicko-2" not in words("/?game=tennis&doubles=1")
    assert link("/?game=go&system=ogs", "Tennis") == "/?game=tennis"


def test_a_half_typed_name_gets_a_hint_and_a_script_still_gets_a_404(client):
    play("Mei Lin", "Bo")
    assert link("/compare/?p=bo&p=Mei", "Mei Lin") == "/compare/?p=bo&p=mei-lin"
    assert "Nobody is called “Mei”" in words("/history/?player=Mei")
    assert client.get("/history/?player=Mei").status_code == 200
    assert client.get("/history/?player=Mei&format=json").status_code == 404


def test_the_entry_forms_link_to_the_boards_opens_its_game(two_games, boss):
    assert 'href="/?game=Darts"' in boss.get("/admin/record/?game=Darts", follow=True).text
