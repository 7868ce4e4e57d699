import csv
import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ladder import clock
from ladder.models import Match, Player
from ladder.operations import demo
from tests.club import PAGES, import_text, play

LONG_NAME = "W" * 40


@pytest.fixture(autouse=True)
def demo_club(transactional_db):
    file = io.StringIO()
    writer = csv.DictWriter(file, demo.COLUMNS)
    writer.writeheader()
    writer.writerows(demo.results(clock.today()))
    import_text(file.getvalue())


def every_page():
    six = "&".join(f"p={slug}" for slug in Player.objects.values_list("slug", flat=True)[:6])
    upset = play(
        "Oscar Byrne",
        Player.objects.get(slug="amara-okafor").name,
        on=clock.now(),
        game="Table tennis",
    )
    return [
        *PAGES,
        *("/?doubles=1", "/?game=go&system=ogs", "/?system=glicko2&as_of=2025-06-01"),
        *(
            "/players/amara-okafor/",
            "/players/dev-kapoor/?system=glicko2",
            "/players/rosa-delgado/?system=ogs",
        ),
        *("/head-to-head/?a=amara-okafor&b=oscar-byrne", f"/compare/?{six}", "/rules/?system=ogs"),
        upset.get_absolute_url(),
    ]


def go(page, board):
    page.get_by_role("navigation", name="Boards").get_by_role("link", name=board).click()


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_boards_switch_in_place_and_back_and_reload_show_whole_pages(phone):
    phone.goto("/")
    phone.evaluate("window.samePage = true")
    phone.get_by_role("link", name="Chess").click()
    phone.wait_for_url("**/?game=chess")
    go(phone, "Most Wins")
    heading(phone).to_have_text("Most Wins")
    expect(phone).to_have_title("Most Wins · Chess · Club Ladder")
    assert phone.evaluate("window.samePage")
    phone.go_back()
    heading(phone).to_have_text("All-Time Standings")
    phone.wait_for_load_state()
    phone.go_forward()
    heading(phone).to_have_text("Most Wins")
    phone.reload()
    heading(phone).to_have_text("Most Wins")
    expect(phone.get_by_role("navigation", name="Boards")).to_have_css("position", "fixed")


def test_the_first_screen_of_a_phone_shows_the_top_of_the_table(phone):
    phone.goto("/")
    expect(phone.locator(".board tbody tr").nth(4)).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("link", name="History", exact=True)).to_be_in_viewport()


def test_the_pickers_act_as_they_are_changed(phone):
    phone.goto("/head-to-head/")
    phone.locator("#pick-a").select_option("Mei Lin")
    phone.wait_for_url("**a=mei-lin*")
    phone.locator("#pick-b").select_option("Greta Novak")
    heading(phone).to_contain_text("Mei Lin v Greta Novak")
    go(phone, "Compare")
    for name in ("Mei Lin", "Oscar Byrne"):
        phone.get_by_label("Add a player").select_option(name)
        expect(phone.get_by_label(f"Remove {name}")).to_be_visible()
    expect(phone.get_by_role("heading", name="Common opponents")).to_be_visible()
    go(phone, "Standings")
    phone.get_by_text("Another day").click()
    phone.get_by_label("Show the table as of").fill("2025-06-01")
    phone.get_by_role("button", name="Show").click()
    expect(phone.get_by_text("As of 1 June 2025")).to_be_visible()


def test_search_narrows_the_list_while_typing(phone):
    for number in range(5):
        play(f"Guest {number}", "Mei Lin", game="Table tennis")
    phone.goto("/")
    phone.get_by_role("searchbox").press_sequentially("chloe")
    expect(phone.locator(".board tbody th > a")).to_have_text(["Chloé Marchand"])
    expect(phone.get_by_role("searchbox")).to_be_focused()


def test_everything_works_without_javascript(new_context):
    page = new_context(java_script_enabled=False).new_page()
    page.goto("/")
    go(page, "Head to Head")
    page.locator("#pick-a").select_option("Mei Lin")
    page.locator("#pick-b").select_option("Greta Novak")
    page.get_by_role("button", name="Show").click()
    heading(page).to_contain_text("Mei Lin v Greta Novak")
    go(page, "History")
    page.locator("#pick-player").select_option("Quinn Farrell")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("2 results")).to_be_visible()


def test_a_slow_or_failed_request_shows_on_the_page(phone, complaints):
    phone.goto("/")
    held = []
    phone.route("**/monthly/", lambda route: held.append(route))
    go(phone, "Monthly")
    expect(phone.locator("#progress")).to_be_visible()
    held[0].fulfill(status=502, body="a proxy's page")
    expect(phone.get_by_role("alert")).to_contain_text("didn’t answer")
    heading(phone).to_have_text("All-Time Standings")
    Match.objects.filter(game="Go").delete()
    phone.get_by_role("link", name="Go", exact=True).click()
    heading(phone).to_have_text("Not found")
    expect(phone.get_by_role("alert")).to_be_hidden()
    complaints.clear()


def test_the_wall_refreshes_itself_and_recovers_from_an_outage(phone, complaints):
    phone.clock.install()
    phone.goto("/tv/")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    phone.route("**/tv/", lambda route: route.abort())
    phone.clock.run_for(15_500)
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    phone.unroute("**/tv/")
    play("Late Arrival", "Mei Lin", on=clock.now(), game="Table tennis")
    phone.clock.run_for(15_500)
    expect(phone.get_by_text("Late Arrival")).to_be_visible()
    expect(phone.get_by_role("alert")).to_be_hidden()
    complaints.clear()


def test_no_page_scrolls_sideways_at_320_pixels_with_a_long_name(phone):
    Player.objects.filter(slug="amara-okafor").update(name=LONG_NAME)
    phone.set_viewport_size({"width": 320, "height": 600})
    for path in every_page():
        phone.goto(path)
        assert phone.evaluate("document.documentElement.scrollWidth") == 320, path


@pytest.mark.parametrize(("theme", "width"), [("light", 375), ("dark", 1280)])
def test_axe_finds_no_violation(phone, theme, width):
    phone.emulate_media(color_scheme=theme)
    phone.set_viewport_size({"width": width, "height": 800})
    for path in every_page():
        phone.goto(path)
        report = Axe().run(phone)
        assert not report.violations_count, f"{path}: {report.generate_report()}"
