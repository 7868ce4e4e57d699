"""Choosing two ranked go players fills in their colours and stones."""

import pytest
from playwright.sync_api import expect

from ladder.models import Match
from ratings.go_ranks import rating_of
from tests.browser.test_sports import choose_game, me_page
from tests.browser.visiting import SlowLink, assert_accessible, press
from tests.club import edit_player, player
from tests.environment import fix

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def go_club(transactional_db, settings):
    fix(settings, GAMES="Go, Chess")
    for name, rank in {"Ada": "1d", "Bo": "4k", "Cy": "7k", "Di": "7k"}.items():
        edit_player(name, ogs_start_rating=rating_of(rank))
    player("Eve")


def choose(page, side, name):
    page.locator(f".{side}").get_by_role("checkbox", name=name).tap()


def expect_terms(page, white, stones):
    expect(page.locator("[name=handicap]")).to_have_value(stones)
    expect(page.locator("[name=white]")).to_have_value(white)


def saved():
    return list(Match.objects.order_by("id").values_list("white", "handicap"))


def test_the_entry_form_follows_its_players_board_and_game(organiser):
    choose(organiser, "winner", "Bo")
    choose(organiser, "loser", "Ada")
    expect_terms(organiser, "b", "4")
    expect(organiser.get_by_text("Ada has White and gives 4 stones.")).to_be_in_viewport()
    assert_accessible(organiser)
    choose(organiser, "loser", "Cy")
    expect_terms(organiser, "a", "3")
    organiser.get_by_label("Board size").select_option("13")
    expect_terms(organiser, "a", "1")
    choose_game(organiser, "Chess")
    expect_terms(organiser, "", "")
    choose_game(organiser, "Go")
    expect_terms(organiser, "a", "1")
    choose(organiser, "loser", "Eve")
    expect_terms(organiser, "", "")


def test_it_works_for_the_next_result_and_after_back(organiser):
    choose(organiser, "winner", "Bo")
    choose(organiser, "loser", "Ada")
    expect_terms(organiser, "b", "4")
    press(organiser, "Save")
    expect(organiser.get_by_role("status")).to_contain_text("Bo beat Ada")
    expect_terms(organiser, "", "")
    organiser.locator("[name=winner_name]").fill("cy")
    choose(organiser, "loser", "Di")
    expect_terms(organiser, "", "0")
    organiser.go_back()
    expect_terms(organiser, "", "")
    choose(organiser, "winner", "Di")
    choose(organiser, "loser", "Ada")
    expect_terms(organiser, "b", "7")
    assert saved() == [("b", 4)]


@pytest.mark.parametrize("own_stones", ["2", ""])
def test_a_form_that_comes_back_knows_a_choice_from_a_suggestion(organiser, own_stones):
    choose(organiser, "winner", "Bo")
    choose(organiser, "loser", "Ada")
    expect_terms(organiser, "b", "4")
    organiser.get_by_label("Stones").fill(own_stones)
    expect(organiser.get_by_text("gives 4 stones")).to_have_count(0)
    organiser.get_by_text("Score, more").click()
    organiser.locator("[name=score]").fill("3-11")
    with organiser.expect_navigation():
        press(organiser, "Save")
    expect_terms(organiser, "b", own_stones)
    choose(organiser, "loser", "Cy")
    expect_terms(organiser, "a", own_stones)


def test_a_form_that_is_sent_before_the_answer_gets_its_own_pairs_stones(organiser):
    choose(organiser, "winner", "Bo")
    choose(organiser, "loser", "Ada")
    expect_terms(organiser, "b", "4")
    link = SlowLink(organiser)
    choose(organiser, "loser", "Cy")
    link.wait_for(1)
    link.open = True
    press(organiser, "Save")
    expect(organiser.get_by_role("status")).to_contain_text("Bo beat Cy")
    expect(organiser.get_by_role("status")).to_contain_text("Stones: 3")
    assert saved() == [("a", 3)]


def test_me_fills_them_in_each_time_and_keeps_the_players_own_choice(new_context):
    bo = me_page(new_context, "Bo")
    bo.get_by_role("radio", name="Ada").tap()
    expect_terms(bo, "b", "4")
    expect(bo.get_by_text("Ada has White and gives 4 stones.")).to_be_in_viewport()
    assert_accessible(bo)
    bo.get_by_label("My colour").select_option("Black")
    bo.get_by_role("radio", name="Cy").tap()
    expect_terms(bo, "b", "3")
    bo.get_by_label("My colour").select_option("White")
    press(bo, "I won")
    expect(bo.get_by_role("status")).to_contain_text("Reported by Bo")
    assert saved() == [("a", 3)]

    bo.get_by_role("radio", name="Ada").tap()
    expect_terms(bo, "b", "4")
    bo.get_by_role("link", name="My whole record").click()
    bo.wait_for_url("**/players/**")
    bo.go_back()
    expect_terms(bo, "", "")
    bo.get_by_role("radio", name="Ada").tap()
    expect_terms(bo, "b", "4")


def test_me_gets_its_stones_and_says_so_when_the_question_was_lost(new_context):
    bo = me_page(new_context, "Bo")
    link = SlowLink(bo)
    bo.get_by_role("radio", name="Ada").tap()
    link.drop()
    press(bo, "I won")
    expect(bo.get_by_role("status").first).to_have_text("Ada has White and gives 4 stones.")
    assert saved() == [("b", 4)]
