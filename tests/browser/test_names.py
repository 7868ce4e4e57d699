"""The question about a typed name, on a phone."""

import pytest
from playwright.sync_api import expect

from ladder.models import Match, Player
from tests.browser.visiting import assert_accessible, press
from tests.club import play, player
from tests.ladder.reporting.playing import club_link, phone_of, report, stored


@pytest.fixture(autouse=True)
def club(transactional_db):
    play("Cara Diaz", "Gus Lind", on="2026-03-01", game="Chess")
    player("Gus Wolfeschlegelsteinhausen-Bergerdorff")


def test_the_entry_form_takes_each_name_with_one_tap(organiser):
    organiser.get_by_label("Winner: find or add a player").fill("Cara Dias")
    organiser.get_by_label("Loser: find or add a player").fill("Gus")
    press(organiser, "Save")
    press(organiser, "Did you mean Cara Diaz?")
    expect(organiser.get_by_role("button", name="Add “Gus”")).to_be_in_viewport()
    assert_accessible(organiser)
    press(organiser, "Did you mean Gus Lind?")
    organiser.wait_for_url("**/?saved=*")
    assert (Match.objects.count(), Player.objects.count()) == (2, 3)


def test_a_guest_is_asked_about_in_sight(organiser):
    organiser.goto("/tonight/")
    organiser.get_by_label("Add a guest").fill("Dias, Cara")
    press(organiser, "Save")
    expect(organiser.get_by_role("button", name="Did you mean Cara Diaz?")).to_be_in_viewport()
    assert_accessible(organiser)
    press(organiser, "Add “Cara Dias”")
    expect(organiser.get_by_role("checkbox", name="Cara Dias")).to_be_checked()


def test_a_joiner_picks_among_namesakes(phone):
    phone.goto(club_link())
    phone.get_by_label("Or add it").fill("gus")
    press(phone, "Join")
    expect(phone.get_by_role("heading", name="Are you one of these players?")).to_be_visible()
    assert_accessible(phone)
    press(phone, "Yes, I am Gus Lind")
    phone.wait_for_url("**/me/")
    assert player("Gus Lind").joined


def test_their_phone_moves_a_wrong_claimants_game(organiser):
    report(phone_of("Cara Diaz"), "won", "Bo")
    organiser.goto(f"/admin/joining/{player('Cara Diaz').pk}/")
    organiser.get_by_label("Reported on or after").fill("2026-03-01")
    press(organiser, "Show them")
    organiser.get_by_label("Who really played them?").select_option(label="Gus Lind")
    assert_accessible(organiser)
    press(organiser, "Move the ticked games")
    expect(organiser.get_by_text("Gus Lind beat Bo")).to_be_visible()
    assert stored() == ["Cara Diaz beat Gus Lind", "Gus Lind beat Bo"]
