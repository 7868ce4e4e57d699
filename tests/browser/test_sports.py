"""Three clubs go from an empty site to a ranked table, and meet only their own sport's controls."""

import pytest
from playwright.sync_api import expect

from ladder.models import Match
from tests.browser.visiting import assert_accessible, press
from tests.club import CAST, play, player
from tests.ladder.reporting.playing import own_link

pytestmark = pytest.mark.django_db(transaction=True)

IN_SIGHT = {
    "Chess": {"draw", "white"},
    "Go": {"white", "board_size", "handicap"},
    "Squash": set(),
}


def in_sight(page):
    controls = page.locator("[data-manner]:visible").all()
    return {control.get_attribute("data-manner") for control in controls}


def assert_fits(page, game, without=()):
    assert in_sight(page) == IN_SIGHT[game].difference(without)
    assert "General" not in page.locator("body").inner_text()
    assert_accessible(page)


@pytest.mark.parametrize("game", IN_SIGHT)
def test_from_an_empty_site_to_a_ranked_table(organiser, new_context, game):
    for name in CAST:
        player(name)
    organiser.reload()
    organiser.get_by_label("What does the club play?").fill(game)
    for loser in CAST[1:3]:
        assert_fits(organiser, game)
        organiser.locator(".winner").get_by_role("checkbox", name="Ada").tap()
        organiser.locator(".loser").get_by_role("checkbox", name=loser).tap()
        press(organiser, "Save")
        expect(organiser.get_by_role("status")).to_contain_text(f"Ada beat {loser}")

    ada = new_context().new_page()
    ada.goto(own_link("Ada"))
    press(ada, "Sign in as Ada")
    ada.get_by_role("radio", name="Di").tap()
    assert_fits(ada, game)
    press(ada, "I won")
    expect(ada.get_by_role("status")).to_contain_text("Reported by Ada")

    organiser.goto("/tonight/")
    assert_fits(organiser, game, without={"draw", "board_size", "handicap"})
    press(organiser, "Pair the first round")
    expect(organiser.get_by_role("button", name="won")).to_have_count(4)
    expect(organiser.get_by_role("button", name="Draw")).to_have_count(2 if game == "Chess" else 0)

    ada.goto("/")
    expect(ada.locator("tr.first")).to_contain_text("Ada")
    assert "General" not in ada.content()
    assert {match.game for match in Match.objects.all()} == {game}


def test_the_form_follows_its_game_and_saves_nothing_that_is_out_of_sight(organiser):
    for game in IN_SIGHT:
        play("Ada", "Bo", game=game, on="2026-01-01")
    organiser.reload()
    organiser.get_by_label("Game", exact=True).select_option("Go")
    organiser.get_by_label("Stones").fill("4")
    organiser.get_by_label("Game", exact=True).select_option("Squash")
    assert in_sight(organiser) == set()
    organiser.get_by_text("Score, more").click()
    organiser.get_by_role("checkbox", name="Draw").tap()
    organiser.locator(".winner").get_by_role("checkbox", name="Ada").tap()
    organiser.locator(".loser").get_by_role("checkbox", name="Bo").tap()
    press(organiser, "Save")
    expect(organiser.get_by_role("status")).to_contain_text("Ada drew with Bo")
    assert Match.objects.values_list("game", "handicap").latest("id") == ("Squash", None)
