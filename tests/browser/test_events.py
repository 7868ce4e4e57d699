"""A championship, from naming it to its table."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from ladder.models import Match
from tests.browser.test_tonight import open_boards, play_round
from tests.browser.visiting import assert_accessible, heading, press
from tests.club import player
from tests.ladder.tonight.running import attend, control, night, on, start, tap

pytestmark = pytest.mark.django_db(transaction=True)
SEVEN = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus"]


def tick_everyone(page):
    for name in SEVEN:
        page.get_by_role("checkbox", name=name).check()


def test_three_rounds_over_three_weeks_for_seven_with_a_postponed_game(
    organiser, time_machine, settings
):
    page, settings.GAMES = organiser, "Chess"
    for name in SEVEN:
        player(name)

    def pair_a_week_later(number):
        time_machine.move_to(timezone.now() + timedelta(weeks=1))
        page.goto("/tonight/")
        tick_everyone(page)
        page.get_by_role("combobox", name="Event").select_option(label="Championship · Swiss")
        press(page, "Pair the round")
        heading(page).to_have_text(f"Round {number}")

    page.goto("/tonight/")
    tick_everyone(page)
    page.get_by_text("Start a championship").tap()
    page.get_by_label("Name a new event").fill("Championship")
    page.get_by_label("Pair it as").select_option(label="Swiss")
    press(page, "Pair the first round")
    expect(page.locator(".bye")).to_have_text("Bye for Gus (1)")
    postponed = open_boards(page).last.locator(".players bdi").all_inner_texts()
    open_boards(page).last.get_by_label("More").tap()
    page.get_by_role("button", name="Postpone").tap()
    expect(page.get_by_role("heading", name="Postponed games")).to_be_visible()
    assert_accessible(page)
    play_round(page, 2)

    pair_a_week_later(2)
    play_round(page, 3)
    press(page, "Play it now")
    expect(open_boards(page)).to_contain_text("Round 1")
    play_round(page, 1)

    pair_a_week_later(3)
    play_round(page, 3)
    page.get_by_role("link", name="Championship").tap()
    heading(page).to_have_text("Championship")
    expect(page.locator(".board tbody tr")).to_have_count(7)
    expect(page.locator(".event-cross td > span")).to_have_count(21)
    assert_accessible(page)

    games = {match.side_names: match for match in Match.objects.all()}
    late = games[tuple(postponed)]
    assert len(set(map(frozenset, games))) == 9
    assert (late.round, late.white) == (1, "a")
    assert late.played_on == Match.objects.filter(round=2)[0].played_on
    assert Match.with_byes.byes().values("player_a").distinct().count() == 3


@pytest.mark.parametrize("game", ["Chess", "Squash"], ids=["with Draw", "without"])
def test_each_winners_button_has_their_name_and_stands_under_it(organiser, deputy, settings, game):
    page, settings.GAMES = organiser, game
    deputy.defaults["QUERY_STRING"] = f"game={game}"
    names = ("Ada", "Bartholomew Featherstonehaugh")
    start(deputy, *names, new_event="Winter Championship", system="swiss")
    tap(deputy, on(night().boards[0], postpone="1"))
    tap(deputy, control(action="end"))
    tap(deputy, control(action="again"))
    attend(deputy, *names, event="")
    page.goto("/tonight/")
    press(page, "Play it now")
    board = open_boards(page)
    expect(board).to_contain_text("Winter Championship, round 1")
    assert_accessible(page)

    left, right = board.locator(".players bdi").all_inner_texts()
    for name in (left, right):
        above = board.locator(".players").get_by_text(name).bounding_box()
        button = board.get_by_text(f"{name} won").bounding_box()
        assert button["x"] < above["x"] + above["width"] / 2 < button["x"] + button["width"]
        assert 0 <= button["y"] - (above["y"] + above["height"]) < button["height"]
    board.get_by_text(f"{right} won").tap()
    expect(open_boards(page)).to_have_count(0)
    assert str(Match.objects.get()).startswith(f"{right} beat {left}")
