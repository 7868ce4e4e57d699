import pytest
from playwright.sync_api import expect

from ladder.models import Match
from tests.browser.visiting import SlowLink, assert_accessible, heading, press
from tests.club import player

pytestmark = pytest.mark.django_db(transaction=True)
NINE = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy"]


@pytest.fixture
def first_round(organiser):
    for name in NINE:
        player(name)
    organiser.get_by_role("link", name="Club night").click()
    for name in NINE:
        organiser.get_by_role("checkbox", name=name).tap()
    press(organiser, "Pair the first round")
    heading(organiser).to_have_text("Round 1")
    return organiser


def open_boards(page):
    return page.locator("#round .pairing:not(.played)")


def play_round(page, count):
    """One tap for each result."""
    for left in range(count, 0, -1):
        expect(open_boards(page)).to_have_count(left)
        open_boards(page).first.locator("[name=won][value=a]").tap()
    expect(open_boards(page)).to_have_count(0)


def test_three_rounds_for_nine_with_a_latecomer_a_swap_and_an_undo(first_round, new_context):
    page, visitor = first_round, new_context().new_page()
    visitor.goto("/tonight/")
    assert_accessible(page)
    play_round(page, 4)
    press(page, "Undo")
    play_round(page, 1)

    press(page, "Pair the next round")
    heading(page).to_have_text("Round 2")
    waiting = page.locator("#controls bdi").inner_text()
    seated = open_boards(page).first.locator("bdi").first.inner_text()
    for name in (waiting, seated):
        page.locator("#round").get_by_role("checkbox", name=name).tap()
    expect(page.locator("#controls bdi")).to_have_text(seated)
    page.get_by_text("Who is here").tap()
    page.get_by_label("Add a guest").fill("Jo")
    press(page, "Save")
    expect(open_boards(page).last.locator(".players bdi")).to_have_text([seated, "Jo"])
    page.reload()
    play_round(page, 5)

    press(page, "Pair the next round")
    play_round(page, 5)
    heading(visitor).to_have_text("Round 3", timeout=10_000)
    press(page, "End the night")
    expect(page.locator("#gains tr")).to_have_count(10)
    games = [frozenset(pair) for pair in Match.objects.values_list("player_a", "player_b")]
    assert len(games) == len(set(games)) == 14


def test_taps_on_two_boards_over_a_slow_link_are_both_saved(first_round):
    link = SlowLink(first_round)
    for board in open_boards(first_round).all()[:2]:
        board.get_by_role("button", name="Draw").tap()
    link.wait_for(2)
    link.open = True
    for route in link.held:
        route.continue_()
    expect(open_boards(first_round)).to_have_count(2)
    assert Match.objects.count() == 2
