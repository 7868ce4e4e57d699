"""What the entry form and Me are told of two go players' colours and stones."""

import pytest
from django.test import Client

from ratings.go_ranks import rating_of
from tests.club import edit_player, play, player
from tests.environment import fix
from tests.ladder.events.running import new_event, on_page
from tests.ladder.tonight.running import night, start

ADMIN, ME = "/admin/record/stones/", "/me/stones/"


@pytest.fixture(autouse=True)
def go_club(settings):
    fix(settings, GAMES="Go, Chess")
    for name, rank in {"Ada": "1d", "Bo": "8k", "Cy": "8k"}.items():
        edit_player(name, ogs_start_rating=rating_of(rank))


def suggested(boss, winner, loser, **more):
    asked = {"game": "Go", "winner": player(winner).pk, "loser": player(loser).pk} | more
    answer = boss.get(ADMIN, asked).json()
    return answer and (answer.get("white"), answer["handicap"])


@pytest.mark.parametrize(("size", "stones"), [("", 8), (19, 8), (13, 3), (9, 1)])
def test_the_stronger_has_white_and_gives_stones_for_the_board(boss, size, stones):
    assert suggested(boss, "Ada", "Bo", board_size=size) == ("a", stones)
    assert suggested(boss, "Bo", "Ada", board_size=size) == ("b", stones)


def test_an_even_games_colours_are_not_guessed(boss):
    assert suggested(boss, "Bo", "Cy") == (None, 0)


def test_no_more_stones_are_suggested_than_ogs_rates(boss, settings):
    fix(settings, RATING_SYSTEM="ogs")
    assert suggested(boss, "Ada", "Bo") == ("a", 6)


def test_they_are_club_nights_stones_and_leave_its_board_alone(boss):
    for _ in range(3):
        play("Bo", "Ada", game="Go", handicap=8, white="b")
    _white, stones = suggested(boss, "Ada", "Bo")
    start(boss, "Ada", "Bo", stones="on")
    assert night().boards[0].stones == stones < 8
    assert suggested(boss, "Ada", "Bo") == {}


def test_an_events_game_keeps_the_colours_that_it_was_paired_with(boss):
    new_event(boss, "Ada", "Bo", game="Go", kind="all-play-all")
    on_page(boss, pair="1")
    assert suggested(boss, "Ada", "Bo") == {}
    assert suggested(boss, "Ada", "Cy") == ("a", 8)


@pytest.mark.parametrize(
    "more", [{"game": "Chess"}, {"doubles": "on"}, {"loser_name": "Cy"}, {"new_game": "Darts"}]
)
def test_only_singles_in_go_get_any(boss, more):
    assert suggested(boss, "Ada", "Bo", **more) == {}


@pytest.mark.parametrize("loser", ["Ada", "Newcomer"])
def test_it_takes_two_players_whose_ranks_are_known(boss, loser):
    assert suggested(boss, "Ada", loser) == {}


@pytest.mark.parametrize(
    "query",
    ["", "winner=x&opponent=x", "winner=999&loser=1&opponent=999", "game=Gone&board_size=7"],
)
def test_an_unreadable_question_gets_no_suggestion(boss, bo, query):
    assert boss.get(f"{ADMIN}?{query}").json() == bo.get(f"{ME}?{query}").json() == {}


def test_a_player_is_told_the_public_name_and_a_stranger_nothing(bo):
    asked = {"game": "Go", "opponent": edit_player("Ada", public_name="Junior A").pk}
    note = "Junior A has White and gives 8 stones."
    assert bo.get(ME, asked).json() == {"white": "b", "handicap": 8, "note": note}
    assert (Client().get(ME, asked).status_code, bo.get(ADMIN).status_code) == (403, 302)
