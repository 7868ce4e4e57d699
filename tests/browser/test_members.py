import pytest
from playwright.sync_api import expect

from ladder.models import Player
from tests.browser.visiting import assert_accessible, heading, press
from tests.club import play

pytestmark = pytest.mark.django_db(transaction=True)
GIVEN = ("Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy")
SURNAMES = ("Quill", "Fenn", "Marsh", "Oakes", "Voss")


def test_from_a_pasted_list_of_45_to_a_first_night_of_close_games(organiser):
    page, names = organiser, [(surname, given) for surname in SURNAMES for given in GIVEN]
    # Seven and 45 share no factor, so each rating comes once, in no order.
    lines = [f"{one}, {given}\t{1000 + at * 7 % 45 * 25}" for at, (one, given) in enumerate(names)]
    page.get_by_role("link", name="Import players").first.click()
    page.get_by_label("Paste the rows").fill("\n".join(["Name\tRating", *lines]))
    press(page, "Go on")
    press(page, "Go on")
    page.get_by_label("What does the club play?").fill("Chess")
    press(page, "Go on")
    expect(page.get_by_role("heading", name="New players: 45")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("New players: 45")

    page.goto("/admin/starting-values/")
    expect(page.get_by_label("Bo Quill: Starting rating")).to_have_value("1175")
    assert_accessible(page)

    page.goto("/tonight/")
    for box in page.locator("#attendance [name=here]").all():
        box.evaluate("box => box.click()")
    press(page, "Pair the first round")
    heading(page).to_have_text("Round 1")
    ratings = {player.name: player.start_rating_in("Chess") for player in Player.objects.all()}
    seated = [ratings[name] for name in page.locator(".pairing .players bdi").all_inner_texts()]
    assert len(seated) == 44
    assert {abs(a - b) for a, b in zip(seated[::2], seated[1::2], strict=True)} == {25}


def test_a_go_clubs_starting_values_fit_a_phone(organiser):
    play("Konstantinos Papadopoulos", "Bo", game="Go")
    organiser.goto("/admin/starting-values/")
    organiser.get_by_label("Bo: Go rank").fill("5k")
    assert organiser.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(organiser, "Save")
    expect(organiser.locator(".messagelist")).to_contain_text("Saved.")
    assert Player.objects.get(name="Bo").ogs_start_rating == 1600
