"""The embed, the wall and Share show go ranks wherever the standings do."""

import pytest

from ratings.go_ranks import rating_of
from tests.club import CAST, by_name, edit_player, round_robin, words
from tests.environment import fix
from tests.ladder.boards.test_sharing import shared


@pytest.fixture(autouse=True)
def ranked_players():
    for name, rank in zip(CAST, ("3d", "2k", "9k", "22k"), strict=True):
        edit_player(name, ogs_start_rating=rating_of(rank))


@pytest.mark.parametrize(("system", "doubt"), [("bayes", "?"), ("ogs", "")])
def test_each_gives_the_rank_of_the_standings(settings, system, doubt):
    fix(settings, RATING_SYSTEM=system)
    round_robin(game="Go")
    assert by_name("grade")["Ada"] == "3d"
    rating = round(by_name()["Ada"])
    assert f"1 Ada 3d{doubt} {rating} 2 Bo 2k" in words("/embed/")
    assert shared("/")[1] == f"1. Ada 3d{doubt} ({rating})"
    assert f"3d{doubt}" in words("/tv/").split()


@pytest.mark.parametrize(
    ("game", "system", "page"),
    [("Go", "elo", "standings"), ("Chess", "bayes", "standings")]
    + [("Go", "bayes", page) for page in ("monthly", "most-wins", "challenge")],
)
def test_a_board_without_ranks_gets_none(settings, game, system, page):
    fix(settings, RATING_SYSTEM=system, CHALLENGE_REACH="2")
    round_robin(game=game)
    embed = words(f"/embed/?board={page}")
    assert "1 Ada" in embed
    assert "3d" not in embed
