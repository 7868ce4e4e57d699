import re
import time

import pytest
from playwright.sync_api import expect

from ladder.chat import posting
from ladder.models import Match
from tests.browser.visiting import SlowLink, assert_accessible, heading, press
from tests.club import player
from tests.environment import fix
from tests.ladder.tonight.running import attend, control, night, on, tap

pytestmark = pytest.mark.django_db(transaction=True)
NINE = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy"]
POLL = re.compile("seen=")


@pytest.fixture
def first_round(organiser):
    for name in NINE:
        player(name)
    organiser.get_by_role("link", name="Club night").click()
    organiser.get_by_label("What does the club play?").fill("Draughts")
    press(organiser, "Go on")
    for name in NINE:
        organiser.get_by_role("checkbox", name=name).tap()
    press(organiser, "Pair the first round")
    heading(organiser).to_have_text("Round 1")
    return organiser


@pytest.fixture
def behind(first_round, deputy):
    """The page polls only when told, and has yet to hear of a result on the last board."""
    first_round.clock.pause_at(time.time() + 1)
    first_round.reload()
    tap(deputy, on(night().boards[-1], won="a"))
    return first_round


def poll(page):
    with page.expect_request_finished(lambda request: POLL.search(request.url)):
        page.clock.run_for(5000)


def open_boards(page):
    return page.locator("#round .pairing:not(.played)")


def play_round(page, count):
    """One tap for each result."""
    for left in range(count, 0, -1):
        expect(open_boards(page)).to_have_count(left)
        open_boards(page).first.locator("[name=won][value=a]").tap()
    expect(open_boards(page)).to_have_count(0)


def test_three_rounds_for_nine_with_a_latecomer_a_swap_and_an_undo(first_round, new_context):
    page, visitor = first_round, new_context().new_page()
    visitor.goto("/tonight/")
    assert_accessible(page)
    play_round(page, 4)
    press(page, "Undo")
    play_round(page, 1)

    press(page, "Pair the next round")
    heading(page).to_have_text("Round 2")
    waiting = page.locator("#controls bdi").inner_text()
    seated = open_boards(page).first.locator("bdi").first.inner_text()
    for name in (waiting, seated):
        page.locator("#round").get_by_role("checkbox", name=name).tap()
    expect(page.locator("#controls bdi")).to_have_text(seated)
    page.get_by_text("Who is here").tap()
    page.get_by_label("Add a guest").fill("Jo")
    press(page, "Save")
    expect(open_boards(page).last.locator(".players bdi")).to_have_text([seated, "Jo"])
    page.reload()
    play_round(page, 5)

    press(page, "Pair the next round")
    play_round(page, 5)
    heading(visitor).to_have_text("Round 3", timeout=10_000)
    press(page, "End the night")
    expect(page.locator("#gains tr")).to_have_count(10)
    games = [frozenset(pair) for pair in Match.objects.values_list("player_a", "player_b")]
    assert len(games) == len(set(games)) == 14


def test_taps_on_two_boards_over_a_slow_link_are_both_saved(first_round):
    link = SlowLink(first_round)
    for board in open_boards(first_round).all()[:2]:
        board.get_by_role("button", name="Draw").tap()
    link.wait_for(2)
    link.open = True
    for route in link.held:
        route.continue_()
    expect(open_boards(first_round)).to_have_count(2)
    assert Match.objects.count() == 2


def test_a_poll_that_overtakes_a_tap_does_not_lose_its_reply(behind):
    page, held = behind, []
    page.route(lambda url: not POLL.search(url), lambda route: held.append(route), times=1)
    press(page, "Draw")
    poll(page)
    held[0].continue_()
    expect(page.locator("#board-1")).to_contain_class("played")
    poll(page)
    expect(open_boards(page)).to_have_count(2)


def test_a_poll_from_before_a_tap_does_not_take_the_result_off_its_board(behind):
    page, link = behind, SlowLink(behind)
    page.clock.run_for(5000)
    link.wait_for(1)
    link.open, stale = True, link.held[0].fetch()
    press(page, "Draw")
    expect(page.locator("#board-1")).to_contain_class("played")
    with page.expect_request_finished():
        link.held[0].fulfill(response=stale)
    expect(page.locator("#round .htmx-request")).to_have_count(0)
    expect(page.locator("#board-1")).to_contain_class("played")


def test_a_poll_keeps_a_half_made_swap_and_an_open_menu(behind):
    page, board = behind, behind.locator("#board-1")
    board.get_by_role("checkbox").first.tap()
    board.get_by_label("More").tap()
    poll(page)
    expect(open_boards(page)).to_have_count(3)
    expect(board.get_by_role("checkbox").first).to_be_checked()
    expect(board.get_by_role("button", name="Walkover").first).to_be_visible()


def test_a_poll_keeps_the_keyboards_place(behind):
    button = behind.locator("#board-2").get_by_role("button", name="Draw")
    button.focus()
    poll(behind)
    expect(open_boards(behind)).to_have_count(3)
    expect(button).to_be_focused()


def test_a_result_keeps_the_tick_on_a_waiting_player(first_round):
    waiting = first_round.locator("#controls").get_by_role("checkbox")
    waiting.tap()
    press(first_round, "Draw")
    expect(open_boards(first_round)).to_have_count(3)
    expect(waiting).to_be_checked()


def test_who_is_here_goes_and_returns_as_another_organiser_ends_and_resumes(behind, deputy):
    tap(deputy, control(action="end", answer="end"))
    poll(behind)
    expect(behind.get_by_text("Who is here")).to_be_hidden()
    behind.reload()
    tap(deputy, control(action="resume"))
    poll(behind)
    expect(behind.get_by_text("Who is here")).to_be_visible()


def test_a_button_stays_put_under_a_mouse(first_round):
    first_round.set_viewport_size({"width": 1280, "height": 1200})
    button = first_round.get_by_role("button", name="Pair the free players")
    before = button.bounding_box()
    first_round.mouse.move(before["x"] + 5, before["y"] + 5)
    assert button.bounding_box() == before


def test_every_button_does_what_it_says(first_round, settings, monkeypatch):
    posts = []
    fix(settings, CHAT_URLS="json://localhost")
    monkeypatch.setattr(posting, "post_gains", lambda game, changes: posts.append(game))
    monkeypatch.setattr(posting, "_wake", lambda address: None)
    page = first_round
    first, second, third, fourth = (page.locator(f"#board-{number}") for number in range(1, 5))

    def choose(board, name):
        board.locator("summary").tap()
        board.get_by_role("button", name=name).last.tap()

    choose(first, "Walkover to")
    expect(first).to_contain_text("0–1")
    press(page, "Pair the free players")
    heading(page).to_have_text("Round 2")
    choose(page.locator("#board-5"), "Unpair")
    expect(page.locator("#board-5")).to_have_count(0)
    second.get_by_role("button", name="Draw").tap()
    expect(second).to_contain_text("½–½")
    choose(second, "won")
    expect(second).to_contain_text("0–1")
    third.locator("[name=won][value=b]").tap()
    third.get_by_role("button", name="Undo").tap()
    expect(third).not_to_contain_class("played")

    page.get_by_text("Who is here").tap()
    leaver = fourth.locator("bdi").first.inner_text()
    page.locator("#attendance").get_by_role("checkbox", name=leaver).tap()
    press(page, "The game was played: keep the board")
    press(page, "Post this to the chat")
    expect(page.locator("#notices")).to_contain_text("on their way")
    press(page, "End the night")
    press(page, "End the night anyway")
    press(page, "Play on")
    play_round(page, 2)
    press(page, "End the night")
    press(page, "Start a new night")
    expect(page.get_by_role("button", name="Pair the first round")).to_be_visible()
    assert (posts, Match.objects.count()) == (["Draughts"], 4)


def test_stones_are_changed_on_a_go_board_and_a_rematch_is_asked_about(organiser):
    organiser.goto("/tonight/?game=Go")
    organiser.get_by_label("Add a guest").fill("Ada, Bo, Cy, Di")
    press(organiser, "Pair the first round")
    board = organiser.locator("#board-1")
    board.locator("summary").tap()
    board.get_by_role("button", name="4", exact=True).tap()
    expect(board).to_contain_text("4 stones")
    board.locator("[name=won][value=a]").tap()
    expect(board).to_contain_class("played")
    press(organiser, "Pair the free players")
    press(organiser, "Pair them again now")
    expect(organiser.locator("#board-3")).to_contain_text("Rematch")


def test_a_swap_keeps_the_scroll_position(first_round):
    page = first_round
    page.set_viewport_size({"width": 375, "height": 400})
    waiting = page.locator("#controls bdi").inner_text()
    page.locator("#board-4").get_by_role("checkbox").first.tap()
    page.locator("#controls").get_by_role("checkbox").tap()
    expect(page.locator("#board-4")).to_contain_text(waiting)
    expect(page.locator("#controls")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 200


def test_a_polls_warning_goes_with_the_next_poll_and_a_lost_taps_stays(behind, complaints):
    page, warning = behind, behind.locator("#trouble")
    poll(page)
    page.route(POLL, lambda route: route.abort(), times=1)
    page.clock.run_for(5000)
    expect(warning).to_be_visible()
    poll(page)
    expect(warning).to_be_hidden()
    page.route(lambda url: not POLL.search(url), lambda route: route.abort(), times=1)
    press(page, "Draw")
    expect(warning).to_be_visible()
    poll(page)
    expect(warning).to_be_visible()
    press(page, "Draw")
    expect(warning).to_be_hidden()
    complaints.clear()


def test_a_double_tap_on_undo_enters_no_result(first_round):
    board = first_round.locator("#board-1")
    board.locator("[name=won][value=a]").tap()
    undo = board.get_by_role("button", name="Undo")
    undo.tap(trial=True)
    box = undo.bounding_box()
    undo.tap()
    expect(board).not_to_contain_class("played")
    first_round.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    first_round.reload()
    assert not Match.objects.exists()


def test_who_is_here_follows_another_phone_until_it_is_edited(behind, deputy):
    attend(deputy, *NINE, guest="Rupert")
    behind.get_by_text("Who is here").tap()
    poll(behind)
    expect(behind.locator("#attendance").get_by_role("checkbox", name="Rupert")).to_be_checked()
    behind.get_by_label("Add a guest").fill("Sam")
    attend(deputy, *NINE, "Rupert", guest="Tess")
    poll(behind)
    expect(behind.locator("#round")).to_contain_text("Tess")
    expect(behind.get_by_label("Add a guest")).to_have_value("Sam")
