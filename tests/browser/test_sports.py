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
    controls = page.locator("[data-sport-field]:visible").all()
    return {control.get_attribute("data-sport-field") for control in controls}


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


@pytest.fixture
def entry_page(organiser):
    for game in IN_SIGHT:
        play("Ada", "Bo", game=game, on="2026-01-01")
    organiser.reload()
    return organiser


def choose_game(page, game):
    page.locator("select[name=game]").select_option(game)


def save(page, winner, loser):
    page.locator(".winner").get_by_role("checkbox", name=winner).tap()
    page.locator(".loser").get_by_role("checkbox", name=loser).tap()
    press(page, "Save")


def me_page(new_context, name):
    page = new_context().new_page()
    page.goto(own_link(name))
    press(page, f"Sign in as {name}")
    # htmx is deferred, and does not see a tap that comes before it.
    page.wait_for_load_state()
    return page


def test_the_form_follows_its_game_and_keeps_the_rest_under_more(entry_page):
    for game, controls in IN_SIGHT.items():
        choose_game(entry_page, game)
        assert in_sight(entry_page) == controls
    entry_page.get_by_text("Score, more").click()
    entry_page.get_by_role("checkbox", name="Draw").tap()
    save(entry_page, "Ada", "Bo")
    expect(entry_page.get_by_role("status")).to_contain_text("Ada drew with Bo")
    assert Match.objects.latest("id").game == "Squash"


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_ticked_draw_stays_when_the_game_changes(entry_page, comes_back):
    choose_game(entry_page, "Chess")
    entry_page.get_by_role("checkbox", name="Draw").tap()
    if comes_back:
        with entry_page.expect_navigation():
            press(entry_page, "Save")
    choose_game(entry_page, "Go")
    assert in_sight(entry_page) == IN_SIGHT["Go"] | {"draw"}
    save(entry_page, "Ada", "Bo")
    expect(entry_page.get_by_role("status")).to_contain_text("Ada drew with Bo")


def test_filled_fields_stay_in_sight_when_the_game_changes(entry_page):
    choose_game(entry_page, "Go")
    entry_page.get_by_label("Stones").fill("4")
    entry_page.get_by_label("Board size").select_option("13")
    choose_game(entry_page, "Squash")
    assert in_sight(entry_page) == {"board_size", "handicap"}
    expect(entry_page.get_by_label("Stones")).to_have_value("4")
    expect(entry_page.get_by_label("Board size")).to_have_value("13")


@pytest.mark.parametrize("game", ["Table tennis", "Foosball"])
def test_a_players_doubles_stay_doubles_when_the_game_changes(entry_page, new_context, game):
    play("Ada & Bo", "Cy & Di", game=game, on="2026-01-01")
    ada = me_page(new_context, "Ada")
    choose_game(ada, "Squash")
    choose_game(ada, game)
    # Foosball has ticked it already.
    ada.get_by_role("checkbox", name="Doubles").check()
    ada.get_by_role("radio", name="Cy").check()
    ada.get_by_label("My partner").select_option(label="Bo")
    ada.get_by_label("Their partner").select_option(label="Di")
    choose_game(ada, "Squash")
    assert in_sight(ada) == {"doubles"}
    press(ada, "I won")
    expect(ada.get_by_role("status")).to_contain_text("Reported by Ada")
    assert Match.objects.get(game="Squash", partner_a__isnull=False).partner_a.name == "Bo"


def test_doubles_that_were_only_suggested_do_not_follow_to_another_game(entry_page):
    play("Ada & Bo", "Cy & Di", game="Foosball", on="2026-01-01")
    entry_page.reload()
    choose_game(entry_page, "Foosball")
    expect(entry_page.get_by_role("checkbox", name="Doubles")).to_be_checked()
    choose_game(entry_page, "Squash")
    assert in_sight(entry_page) == set()


@pytest.mark.parametrize(("game", "controls"), [("foosball", {"doubles"}), ("go", IN_SIGHT["Go"])])
def test_the_question_about_a_first_games_players_keeps_to_its_sport(organiser, game, controls):
    organiser.get_by_label("What does the club play?").fill(game)
    organiser.locator("[name=winner_name]").fill("Ada")
    organiser.locator("[name=loser_name]").fill("Bo")
    with organiser.expect_navigation():
        press(organiser, "Save")
    expect(organiser.get_by_role("button", name="Add “Ada”")).to_be_visible()
    assert in_sight(organiser) == controls


def test_gos_menus_are_whole_and_in_one_row_on_a_phone(entry_page, new_context):
    lacking_width = """menu => {
        const given = menu.offsetWidth;
        menu.style.width = menu.style.maxWidth = "max-content";
        return menu.offsetWidth - given;
    }"""
    for page in (entry_page, me_page(new_context, "Ada")):
        choose_game(page, "Go")
        assert (
            len({one.bounding_box()["y"] for one in page.locator(".sport-fields label").all()}) == 1
        )
        assert "--" not in page.get_by_label("Board size").inner_text()
        for menu in page.locator(".sport-fields select").all():
            assert menu.evaluate(lacking_width) <= 0
