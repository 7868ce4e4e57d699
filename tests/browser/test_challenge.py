import pytest
from playwright.sync_api import expect

from ladder.recording import rungs
from tests.club import player
from tests.environment import fix
from tests.ladder.reporting.playing import own_link

pytestmark = pytest.mark.django_db(transaction=True)


def test_challenge_opens_the_share_sheet_or_else_copies(phone, settings):
    fix(settings, CHALLENGE_REACH="squash:2")
    rungs.set_order(None, "Squash", [player("Ann"), player("Bo")])
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.goto(own_link("Bo"))
    phone.locator("main form button").first.click()
    phone.wait_for_url("**/me/**")
    phone.goto("/challenge/")
    button = phone.locator("td [data-share]")
    phone.evaluate("navigator.share = async ({ text }) => { window.shared = text }; null")
    button.click()
    message = phone.evaluate("window.shared")
    assert message.startswith("Ann, I challenge you for rung 1.")
    phone.evaluate("navigator.share = undefined")
    button.click()
    expect(button).to_have_text("Copied")
    assert phone.evaluate("navigator.clipboard.readText()") == message
