"""Pages fit a phone, a tablet, and a machine whose only font is a wide one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladder import clock
from ratings.periods import MONTHS
from tests.browser.conftest import PHONE
from tests.browser.test_site import every_capability, every_page  # noqa: F401
from tests.browser.visiting import assert_accessible
from tests.club import play, player
from tests.environment import fix
from tests.ladder.reporting.playing import phone_of

pytestmark = pytest.mark.django_db(transaction=True)


def visit(page, path):
    page.goto(path)
    page.evaluate("document.fonts.ready.then(() => null)")


def bottom(locator):
    box = locator.bounding_box()
    return round(box["y"] + box["height"])


def test_every_board_shows_eight_players_on_the_first_screen(demo_club, any_phone):
    month = f"?month={MONTHS.containing(clock.today()).previous}"
    paths = ["/most-wins/", "/win-rate/", "/challenge/"]
    paths += [board + month for board in ("/monthly/", "/most-wins/", "/win-rate/", "/season/")]
    for path in paths:
        visit(any_phone, path)
        bar = any_phone.locator(".sections").bounding_box()
        assert bottom(any_phone.locator(".board tbody tr").nth(7)) <= round(bar["y"]), path


def test_search_opens_without_moving_the_list(demo_club, phone):
    visit(phone, "/")
    before = phone.locator("#list").bounding_box()
    phone.get_by_role("searchbox").tap()
    assert phone.get_by_role("searchbox").bounding_box()["width"] > 300
    assert phone.locator("#list").bounding_box() == before


def test_historys_menus_show_their_whole_choice(demo_club, phone):
    visit(phone, "/history/?player=chloe-marchand&month=2025-11")
    cut_short = """(menus) => menus.filter((menu) => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = "16px Archivo";
        const room = menu.offsetWidth - 40; // Less the padding and the arrow.
        return pen.measureText(menu.selectedOptions[0].text).width > room;
    }).map((menu) => menu.name)"""
    assert phone.eval_on_selector_all(".pickers select", cut_short) == []


def test_the_buttons_on_me_do_not_cover_the_partners(demo_club, phone, live_server):
    for number in range(8):
        phone_of(f"Member {number}")
    cookies = phone_of("Mei Lin").cookies.values()
    phone.context.add_cookies(
        [{"name": one.key, "value": one.value, "url": live_server.url} for one in cookies]
    )
    visit(phone, "/me/")
    phone.locator("[name=doubles]").evaluate("(box) => box.click()")
    buttons = phone.get_by_role("button", name="I won").bounding_box()
    assert bottom(phone.locator(".partners")) <= round(buttons["y"])


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (1024, 768), (1280, 800)])
def test_a_tablet_shows_all_of_30_names(organiser, width, height):
    for number in range(30):
        player(f"Alexandra Berg {number}")
    play("Alexandra Berg 0", "Alexandra Berg 1")
    organiser.set_viewport_size({"width": width, "height": height})
    visit(organiser, "/admin/record/")
    names = organiser.locator(".sides .loser label")
    expect(names).to_have_count(30)
    assert bottom(names.last) <= round(organiser.locator(".save").bounding_box()["y"]) < height


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_pale_accent_can_be_read_and_leaves_wins_alone(demo_club, organiser, settings, theme):
    organiser.emulate_media(color_scheme=theme)

    def colours():
        visit(organiser, "/")
        read = "(one) => getComputedStyle(one).backgroundColor"
        return [organiser.locator(one).first.evaluate(read) for one in (".button", ".form .win")]

    button, win = colours()
    fix(settings, ACCENT_COLOUR="#ffdd00")
    new_button, new_win = colours()
    assert new_button != button
    assert new_win == win
    for path in ("/", "/admin/record/", "/admin/ladder/player/"):
        visit(organiser, path)
        assert_accessible(organiser)


@pytest.fixture
def only_dejavu(playwright, browser_type_launch_args, live_server, tmp_path):
    """A phone that gets none of the site's fonts, and has only DejaVu Sans."""
    listed = subprocess.getoutput("fc-list -f '%{file}\\n'") if shutil.which("fc-list") else ""
    wanted = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
    files = [file for file in map(Path, listed.splitlines()) if file.name in wanted]
    if not files:
        pytest.skip("needs DejaVu Sans")
    for file in files:
        shutil.copy(file, tmp_path)
    config = tmp_path / "fonts.conf"
    config.write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    browser = playwright.chromium.launch(
        **browser_type_launch_args, env={**os.environ, "FONTCONFIG_FILE": str(config)}
    )
    page = browser.new_page(base_url=live_server.url, viewport=PHONE)
    page.route("**/*.woff2", lambda route: route.abort())
    yield page
    browser.close()


def test_no_page_scrolls_sideways_in_a_wide_fallback_font(demo_club, only_dejavu):
    too_wide = []
    for path in every_page():
        only_dejavu.goto(path)
        for width in (320, 375):
            only_dejavu.set_viewport_size({"width": width, "height": 667})
            if only_dejavu.evaluate("document.documentElement.scrollWidth") > width:
                too_wide.append((path, width))
    assert too_wide == []
