import pytest
from playwright.sync_api import expect

from ladder import clock
from tests.browser.visiting import SlowLink
from tests.club import play
from tests.environment import fix

pytestmark = pytest.mark.usefixtures("demo_club")


def test_the_wall_refreshes_itself_and_recovers_from_an_outage(phone, complaints):
    phone.clock.install()
    phone.goto("/tv/")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    phone.route("**/tv/*", lambda route: route.abort())
    phone.clock.run_for(15_500)
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    phone.unroute("**/tv/*")
    play("Late Arrival", "Mei Lin", on=clock.now(), game="Table tennis")
    phone.clock.run_for(15_500)
    expect(phone.get_by_role("link", name="Late Arrival")).to_be_visible()
    expect(phone.get_by_role("alert")).to_be_hidden()
    complaints.clear()


def test_the_wall_warns_when_the_server_hangs(phone, complaints):
    phone.clock.install()
    phone.goto("/tv/")
    link = SlowLink(phone)
    phone.clock.run_for(15_500)
    link.wait_for(1)
    phone.clock.run_for(31_000)
    # The browser's own timer for a request is beyond the reach of the test's clock.
    expect(phone.get_by_role("alert")).to_contain_text("No connection", timeout=15_000)
    complaints.clear()


def test_a_wall_stays_on_its_game_and_goes_on_to_tomorrow(phone):
    phone.goto(f"/tv/?as_of={clock.today()}")
    assert phone.url.endswith("/tv/?game=table-tennis")
    expect(phone.locator(".wall")).to_have_attribute("hx-get", "/tv/?game=table-tennis")


@pytest.mark.parametrize(
    ("width", "height", "rows"), [(1280, 720, 10), (1024, 768, 10), (1080, 1920, 16)]
)
def test_the_wall_cuts_nothing_off(phone, settings, width, height, rows):
    fix(
        settings,
        CLUB_NAME="The Royal and Ancient Riverside Table Tennis, Chess and Go Society of 1921",
    )
    play("Mei Lin & Oscar Byrne", "Hiro Tanaka & Dev Kapoor", on=clock.now(), ranked=False)
    phone.set_viewport_size({"width": width, "height": height})
    phone.goto("/tv/?doubles=1")
    expect(phone.get_by_text("Casual").first).to_be_in_viewport(ratio=1)
    shown = phone.locator(".board tr:visible")
    expect(shown).to_have_count(rows)
    expect(shown.last).to_be_in_viewport(ratio=0.99)
    assert shown.last.bounding_box()["y"] > height / 2
    expect(phone.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=0.99)
    room = phone.locator(".results").bounding_box()
    for box in (one.bounding_box() for one in phone.locator(".results li").all()):
        assert box["y"] + box["height"] <= room["y"] + room["height"] + 1
    assert phone.evaluate("document.documentElement.scrollHeight") == height
