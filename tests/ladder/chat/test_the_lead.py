"""When a post says that someone takes the lead."""

import pytest

from tests.club import by_name, play
from tests.environment import fix

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_shared_lead_is_taken_by_nobody_until_one_player_is_ahead(chats, settings):
    fix(settings, GATE_OPPONENTS=1)
    play("Cy", "Di")
    assert "Cy takes the lead." in chats.heard()[0]

    play("Ada", "Bo")
    assert by_name("rank") == {"Ada": 1, "Cy": 1, "Bo": 3, "Di": 3}
    assert "takes the lead" not in chats.heard()[0]

    play("Ada", "Di")
    assert "Ada takes the lead." in chats.heard()[0]


def test_a_loser_who_gets_ranked_does_not_take_the_lead(chats, settings):
    fix(settings, GATE_OPPONENTS=2)
    for _ in range(3):
        play("Ada", "Bo")
    play("Cy", "Ada")
    assert "\nAda now leads.\n" in chats.heard()[-1]
