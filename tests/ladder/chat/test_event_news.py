"""What the chat hears of boxes and cups."""

import pytest

from tests.club import player, press
from tests.ladder.admin.using import undo
from tests.ladder.events import test_boxes as boxes
from tests.ladder.events import test_cups as cups
from tests.ladder.events.running import on_page

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_cycle_is_told_once_when_it_is_published(chats, boss):
    page = boxes.move(boss, boxes.draft(boss), "Ann", "2")
    assert chats.heard() == []
    page = press(boss, page, "Publish")
    assert chats.heard() == [
        "The boxes for Boxes, Mar 2026 are up. Play your matches by 31 March. "
        "https://club.example/events/boxes-mar-2026/"
    ]
    undo(boss)
    undo(boss)
    boxes.move(boss, page, "Ann", "1")
    assert chats.heard() == []


def test_a_draw_and_a_winner_are_told_once_each(chats, boss):
    cups.start(boss, "Ann", "Bo", "Cy")
    on_page(boss, swap="", one=player("Ann").pk, other=player("Bo").pk)
    assert chats.heard() == ["The draw for Cup is made. https://club.example/events/cup/"]
    cups.game("Ann", "Cy")
    final = cups.game("Ann", "Bo")
    assert ["Ann wins Cup." in post for post in chats.heard()] == [False, True]
    on_page(boss, through=f"2 {player('Ann').pk}")
    on_page(boss, by_results=f"2 {player('Ann').pk}")
    assert chats.heard() == []

    cups.correct(final, 0.0)
    assert "Bo wins Cup." in chats.heard()[0]
    on_page(boss, through=f"2 {player('Ann').pk}")
    on_page(boss, finish="yes")
    assert chats.heard() == ["Ann wins Cup. https://club.example/events/cup/"]
