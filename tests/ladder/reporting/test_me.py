"""Me opens on the player's own game, with the likely opponents in sight."""

from ladder.models import Match
from ladder.recording import rungs
from tests.club import edit_player, filled, play, player, round_robin, words
from tests.environment import fix
from tests.ladder.reporting.playing import phone_of, report


def test_a_newcomer_gets_the_game_in_which_they_hold_a_rung(settings):
    fix(settings, GAMES="Table tennis, Squash", CHALLENGE_REACH="squash:2")
    round_robin(game="Table tennis")
    rungs.set_order(None, "Squash", [player("Ada"), player("Eve")])
    eve = phone_of("Eve")
    assert "On rung 2 · Squash" in words(eve.get("/me/"))
    assert "On rung 2" in words("/players/eve/")
    assert filled(eve.get("/me/"))["game"] == ["Squash"]
    rungs.place(None, "Squash", player("Eve"), None)
    assert filled(eve.get("/me/"))["game"] == ["Table tennis"]


def test_a_newcomer_gets_the_game_in_which_they_have_a_starting_rating(settings):
    fix(settings, GAMES="Table tennis, Chess")
    edit_player("Eve", start_ratings={"Chess": 1700})
    assert filled(phone_of("Eve").get("/me/"))["game"] == ["Chess"]


def test_singles_can_follow_doubles(ada):
    round_robin()
    partners = {"partner": player("Bo").pk, "second_opponent": player("Di").pk}
    receipt = report(ada, "won", "Cy", doubles="on", **partners)
    ada.post("/me/", filled(receipt) | {"opponent": player("Bo").pk, "outcome": "0"})
    assert str(Match.objects.latest("id")) == "Bo beat Ada"


def test_those_within_reach_come_before_recent_opponents(ada, settings):
    fix(settings, CHALLENGE_REACH="2")
    recent = [f"Recent {number}" for number in range(8)]
    for name in recent:
        play("Ada", name, game="Squash")
    order = ["Uma", "Val", "Wes", "Ada", "Xan", "Yul", "Zed", *recent]
    rungs.set_order(None, "Squash", [player(name) for name in order])
    for page in (ada.get("/me/"), report(ada, "won", "Wes", day="")):
        buttons = [opponent.name for opponent in page.context["form"].likely_opponents]
        assert buttons == ["Wes", "Val", "Xan", "Yul", *recent[:3:-1]]
