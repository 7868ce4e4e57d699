"""A result that is sent again is stored once, even if the site has moved in between."""

import pytest

from ladder.models import Match
from ladder.storage import tickets
from tests.club import NOW, filled, play, player, words
from tests.environment import fix
from tests.ladder.admin.using import RECORD, entry
from tests.ladder.api.calling import TOKEN, post, take_back


@pytest.fixture(autouse=True)
def club(settings):
    fix(settings, API_TOKEN=TOKEN)
    play("Cy", "Di", game="Chess")
    player("Ada"), player("Bo")


@pytest.fixture
def move_the_site(time_machine):
    """A restore and a new secret both lose the tickets. Later, it is nobody's last entry either."""

    def move():
        tickets.discard_all()
        time_machine.move_to(NOW.replace(hour=19), tick=False)

    return move


@pytest.mark.parametrize("loser", [{"loser": "Bo"}, {"loser_name": "Zed", "add": "Zed"}])
def test_the_entry_form(boss, move_the_site, loser):
    sent = entry(boss, "Ada", **loser)
    boss.post(RECORD, sent)
    move_the_site()
    assert "It was saved already." in words(boss.post(RECORD, sent, follow=True))
    assert Match.objects.count() == 2


def test_a_report(ada, move_the_site):
    sent = filled(ada.get("/me/")) | {"opponent": player("Bo").pk, "outcome": "1"}
    ada.post("/me/", sent)
    move_the_site()
    assert "It was saved already." in words(ada.post("/me/", sent, follow=True))
    assert Match.objects.count() == 2


def test_a_script(move_the_site):
    first = post("game-1")
    move_the_site()
    again = post("game-1")
    assert (again.status_code, again.json()) == (200, first.json())
    assert post("game-1", result=0).status_code == 422
    take_back(first.json()["id"])
    assert post("game-1").status_code == 410
    assert Match.objects.count() == 1
