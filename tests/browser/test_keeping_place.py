"""Back, pickers and search, also when replies are late or lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import SlowLink, heading, tap
from tests.club import play

pytestmark = pytest.mark.usefixtures("demo_club")


def chosen(page):
    return expect(page.locator(".chosen bdi"))


def at(page, address):
    expect(page).to_have_url(re.compile(re.escape(address) + "$"))


def test_back_returns_to_the_same_place(any_phone):
    page = any_phone
    page.goto("/history/")
    row = page.locator(".result").nth(20)
    row.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    row.click()
    expect(page.get_by_role("link", name="Their head to head")).to_be_visible()
    page.evaluate("history.back()")
    expect(row).to_be_in_viewport()
    # Firefox lays the page out once before it has read the fonts.
    settled = page.evaluate("document.fonts.ready.then(() => scrollY)")
    assert settled == pytest.approx(place, abs=2)


def test_a_search_that_was_cleared_does_not_come_back(phone):
    for number in range(5):
        play(f"Guest {number}", "Mei Lin", game="Table tennis")
    phone.goto("/?q=chloe")
    phone.get_by_role("searchbox").fill("")
    expect(phone.get_by_role("link", name="Oscar Byrne").first).to_be_visible()
    tap(phone, "Game", "Chess")
    at(phone, "/?game=chess")
    expect(phone.get_by_role("searchbox")).to_have_value("")


def test_a_menu_acts_when_a_choice_is_made_in_it(any_phone):
    page = any_phone
    page.goto("/head-to-head/")
    page.locator("#pick-a").select_option("Mei Lin")
    at(page, "a=mei-lin")
    page.locator("#pick-b").select_option("Greta Novak")
    heading(page).to_contain_text("Mei Lin v Greta Novak")
    tap(page, "Game", "Chess")
    expect(page).to_have_title(re.compile("^Mei Lin v Greta Novak · Chess"))


def test_typing_a_name_at_a_menu_adds_that_player_alone(any_phone):
    page = any_phone
    play("Marta", "Max", game="Table tennis")
    page.goto("/compare/")
    page.locator("#pick-p").focus()
    page.keyboard.type("Mei", delay=150)
    expect(page.get_by_role("button", name="Add")).to_be_visible()
    page.keyboard.press("Enter")
    chosen(page).to_have_text(["Mei Lin"])
    expect(page.locator("#pick-p")).to_have_value("")


def test_typing_a_month_waits_for_the_whole_of_it(any_phone):
    page = any_phone
    page.goto("/history/")
    before = page.url
    page.locator("#pick-month").focus()
    page.keyboard.type("Jul", delay=150)
    assert page.url == before
    page.keyboard.press("Enter")
    at(page, "-07")


def test_a_half_typed_name_gets_a_hint(any_phone, monkeypatch):
    page = any_phone
    monkeypatch.setattr("ladder.boards.pickers.MENU_LIMIT", 3)
    page.goto("/head-to-head/?b=oscar-byrne")
    page.locator("#pick-a").fill("Mei")
    page.keyboard.press("Enter")
    page.get_by_role("status").get_by_role("link", name="Mei Lin").click()
    heading(page).to_contain_text("Mei Lin v Oscar Byrne")


def test_two_players_added_on_a_slow_link_both_arrive(any_phone):
    page = any_phone
    page.goto("/compare/?p=dev-kapoor")
    link = SlowLink(page)
    for count, name in enumerate(("Mei Lin", "Oscar Byrne"), 1):
        page.locator("#pick-p").select_option(name)
        link.wait_for(count)
    link.answer_the_last_of(2)
    chosen(page).to_have_text(["Dev Kapoor", "Mei Lin", "Oscar Byrne"])


def test_two_players_removed_on_a_slow_link_both_go(any_phone):
    page = any_phone
    page.goto("/compare/?p=dev-kapoor&p=mei-lin&p=oscar-byrne")
    link = SlowLink(page)
    page.get_by_role("link", name="Remove Mei Lin").click()
    page.get_by_role("link", name="Remove Dev Kapoor").click()
    link.answer_the_last_of(2)
    chosen(page).to_have_text(["Oscar Byrne"])


@pytest.mark.parametrize("order", [1, -1], ids=["game first", "board first"])
def test_a_game_and_a_board_chosen_on_a_slow_link_both_count(any_phone, order):
    page = any_phone
    page.goto("/")
    link = SlowLink(page)
    for menu, name in [("Game", "Chess"), ("Boards", "Win rate")][::order]:
        tap(page, menu, name)
    link.answer_the_last_of(2)
    at(page, "/win-rate/?game=chess")


def test_a_reply_leaves_the_other_menu_alone(phone):
    phone.goto("/head-to-head/")
    link = SlowLink(phone)
    phone.locator("#pick-a").select_option("Mei Lin")
    phone.locator("#pick-b").focus()
    phone.keyboard.type("Gre")
    link.answer_the_last_of(1)
    at(phone, "a=mei-lin")
    phone.keyboard.press("Enter")
    heading(phone).to_contain_text("Mei Lin v Greta Novak")


def test_offline_a_menu_goes_back_to_the_rival_on_the_page(any_phone):
    page = any_phone
    page.goto("/head-to-head/?a=mei-lin&b=dev-kapoor")
    page.locator("#pick-b").select_option("Greta Novak")
    heading(page).to_contain_text("Mei Lin v Greta Novak")
    link = SlowLink(page)
    page.locator("#pick-b").select_option("Oscar Byrne")
    link.drop()
    expect(page.get_by_role("alert")).to_contain_text("didn’t answer")
    expect(page.locator("#pick-b")).to_have_value("greta-novak")


def test_doubles_and_then_a_game_without_them_opens_its_singles(any_phone):
    page = any_phone
    page.goto("/")
    link = SlowLink(page)
    tap(page, "Singles or doubles", "Doubles")
    tap(page, "Game", "Chess")
    link.answer_the_last_of(2)
    at(page, "/?game=chess")


def test_two_visits_to_one_address_each_keep_their_place(phone):
    phone.goto("/")
    row = phone.get_by_role("table").first.get_by_role("link", name="Oscar Byrne")
    row.click()
    heading(phone).to_have_text("Oscar Byrne")
    tap(phone, "Sections", "Boards")
    heading(phone).to_have_text("All-Time Standings")
    phone.evaluate("history.go(-2)")
    expect(row).to_be_in_viewport()
