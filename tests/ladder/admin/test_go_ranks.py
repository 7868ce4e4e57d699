"""A rank can be given before the club's first go game."""

import pytest

from ladder.models import Player
from ratings.go_ranks import rating_of
from tests.club import by_name, filled, play, player
from tests.environment import fix
from tests.ladder.admin.using import PLAYERS
from tests.ladder.importing import stepping
from tests.ladder.importing.test_members import VALUES


def in_the_players_form(boss):
    form = filled(boss.get(f"{PLAYERS}add/"))
    assert "ogs_start_rating" in form
    boss.post(f"{PLAYERS}add/", form | {"name": "Ann", "ogs_start_rating": "5k"})


def on_starting_values(boss):
    field = f"{player('Ann').pk}-rank"
    form = filled(boss.get(VALUES))
    assert field in form
    boss.post(VALUES, form | {field: "5k"})


def by_import(boss):
    stepping.press(boss, stepping.bring(boss, "Name,Rank\nAnn,5k"), "confirm")


@pytest.mark.parametrize("give_rank", [in_the_players_form, on_starting_values, by_import])
@pytest.mark.parametrize(
    ("games", "played"), [("Go", ""), ("Chess, Go", ""), ("Chess, Tuesdays:go", "Chess")]
)
def test_a_rank_given_beforehand_counts_in_the_first_game(boss, settings, give_rank, games, played):
    fix(settings, GAMES=games, RATING_SYSTEM="bayes")
    if played:
        play("Cy", "Di", game=played)
    give_rank(boss)
    assert Player.objects.get(name="Ann").ogs_start_rating == rating_of("5k")
    go = "Tuesdays" if played else "Go"
    play("Ann", "Bo", 0.5, game=go)
    assert by_name("grade", game=go.lower())["Ann"] == "5k"


def test_a_club_without_go_is_not_asked_for_ranks(boss, settings):
    ann = player("Ann")
    fix(settings, GAMES="Chess")
    assert f"{ann.pk}-rank" not in filled(boss.get(VALUES))
    assert "ogs_start_rating" not in filled(boss.get(f"{PLAYERS}add/"))
