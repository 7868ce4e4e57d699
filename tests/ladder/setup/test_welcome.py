import pytest

from ladder.club import club_settings
from tests.club import command, filled, play, player, words
from tests.environment import fix
from tests.ladder.importing import stepping
from tests.ladder.setup.test_settings import decided, send

WELCOME, MEMBERS = "/admin/welcome/", "/admin/import/"
OFFER, RANKED = "Show go ranks", "Name,Rank\nAnn Hall,1d\nBo Fenn,22k"


def test_no_answers_leave_the_defaults_and_lead_to_the_members(boss):
    assert "Set up your club" in words(boss.get("/admin/"))
    assert send(boss, WELCOME).request["PATH_INFO"] == "/admin/import/"
    assert decided() == {"TIME_ZONE": "Europe/Berlin"}
    assert "Set up your club" not in words(boss.get("/admin/"))


def test_ticks_count_only_for_the_games_that_they_were_shown_for(boss):
    send(boss, WELCOME, plays=["Chess"], new_game="Baduk", squash_ladder="on")
    assert decided() == {"TIME_ZONE": "Europe/Berlin", "GAMES": "Chess, Baduk"}


def test_after_back_it_shows_what_was_saved_and_can_take_it_away(boss):
    answers = {"plays": ["Go", "Squash"], "squash_ladder": "on", "DECAY_GRACE_DAYS": "35"}
    send(boss, WELCOME, CLUB_NAME="Stones", audience="members", passcode="hush", **answers)
    saved = decided()
    assert (saved["RATING_SYSTEM"], saved["CHALLENGE_REACH"]) == ("Go:bayes", "Squash:3")
    send(boss, WELCOME)
    assert decided() == saved
    send(boss, WELCOME, plays=["Chess"])
    assert saved.keys() - decided().keys() == {"RATING_SYSTEM", "CHALLENGE_REACH"}


def test_a_german_organiser_is_offered_german_for_the_club(boss):
    assert "LANGUAGE" not in filled(boss.get(WELCOME))
    boss.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    send(boss, WELCOME, plays=["Schach"])
    assert (club_settings.load().language, decided()["GAMES"]) == ("de", "Schach")


def test_what_is_fixed_is_not_asked(boss, settings):
    fix(settings, CLUB_NAME="Rooks", TIME_ZONE="UTC", GAMES="Go", CLUB_PASSCODE="hush")
    form = boss.get(WELCOME).context["form"]
    assert [field.name for field in form.visible_fields()] == ["DECAY_GRACE_DAYS"]


def test_a_club_with_results_goes_to_settings_instead(boss):
    play("Ada", "Bo")
    assert boss.get(WELCOME).url == "/admin/settings/"


def preview_of(boss, members):
    return stepping.bring(boss, members)


@pytest.mark.parametrize("games", ["", "Chess, Go"])
def test_the_first_ranks_bring_bayes_unless_it_is_unticked(boss, games):
    command("configure", f"GAMES={games}")
    assert OFFER not in words(preview_of(boss, "Name,Rating\nAnn Hall,1500"))
    form = filled(preview_of(boss, RANKED))
    assert "use_bayes" not in filled(boss.post(MEMBERS, without(form, "use_bayes")))
    boss.post(MEMBERS, form | {"confirm": ""})
    assert decided()["RATING_SYSTEM"] == "Go:bayes"


def without(form, name):
    return {field: value for field, value in form.items() if field != name}


def test_bayes_is_offered_once_and_only_where_no_system_is_chosen(boss):
    command("configure", "GAMES=Go", "RATING_SYSTEM=go:elo")
    assert OFFER not in words(preview_of(boss, RANKED))
    command("configure", "RATING_SYSTEM=")
    boss.post(MEMBERS, without(filled(preview_of(boss, RANKED)), "use_bayes") | {"confirm": ""})
    assert "RATING_SYSTEM" not in decided()
    assert OFFER not in words(preview_of(boss, "Name,Rank\nCy Dale,3k"))


def test_starting_values_takes_the_offer_only_with_a_rank(boss):
    command("configure", "GAMES=Go")
    ann, page = player("Ann"), "/admin/starting-values/"
    send(boss, page, **{f"{ann.pk}__rating": "1500"})
    assert "RATING_SYSTEM" not in decided()
    send(boss, page, **{f"{ann.pk}__rank": "2d"})
    assert decided()["RATING_SYSTEM"] == "Go:bayes"
