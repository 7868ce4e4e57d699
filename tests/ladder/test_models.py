from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import ProtectedError

from ladder.models import Match, Player
from tests.club import NOW, play, player


@pytest.mark.parametrize(
    ("a", "b", "result"),
    [
        ("Ada", "Ada", 1),
        ("Ada & Bo", "Cy & Ada", 1),
        ("Ada & Ada", "Bo & Cy", 1),
        ("Ada & Bo", "Cy", 1),
        ("Ada", "Bo & Cy", 1),
        ("Ada", "Bo", 1.01),
        ("Ada", "Bo", -0.01),
        ("Ada", "Bo", float("nan")),
    ],
)
def test_the_database_refuses_an_impossible_result(a, b, result):
    with pytest.raises(IntegrityError):
        play(a, b, result)


@pytest.mark.parametrize("twin", ["émile zola ", "E\u0301MILE  Zola", "Émile\u00a0Zola\u200b"])
def test_the_database_refuses_a_name_in_another_case_spacing_or_form(twin):
    player("Émile Zola")
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(name=twin, slug="twin")])


def test_names_in_any_script_get_links_of_their_own(client):
    names = ["李雷", "Иван", "محمد", "देव", "😀", "🙂", "Zoë", "Zoe", "a/b?c", ".."]
    for name in names:
        response = client.get(player(name).get_absolute_url())
        assert response.context["player"].name == name


def test_a_player_with_results_cannot_be_deleted():
    play("Ada & Bo", "Cy & Di")
    with pytest.raises(ProtectedError):
        player("Di").delete()


def test_a_date_is_refused_from_the_clubs_tomorrow():
    def at(hours):
        when = NOW + timedelta(hours=hours)
        return Match(played_at=when, player_a=player("Ada"), player_b=player("Bo"), result=1)

    at(4.9).full_clean()
    with pytest.raises(ValidationError, match="future"):
        at(5).full_clean()


def test_a_game_keeps_its_first_spelling_and_blank_is_the_most_played():
    games = [play("Ada", "Bo", game=game).game for game in ("", "Chess", " chess", "")]
    assert games == ["General", "Chess", "Chess", "Chess"]
