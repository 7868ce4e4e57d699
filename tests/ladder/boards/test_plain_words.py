"""What a board offers and says, whatever the club's size and address."""

import pytest

from ladder.boards import forecasts
from ratings.forecasts import Comparison, Forecast
from tests.club import LISTS, play, round_robin, words


@pytest.mark.parametrize("path", LISTS)
def test_a_small_club_has_search(client, path):
    assert 'type="search"' not in client.get(path).text
    round_robin()
    assert 'type="search"' in client.get(path).text


def test_a_club_of_60_fits_on_one_page():
    for number in range(30):
        play(f"Winner {number}", f"Loser {number}")
    assert "Page 1 of" not in words("/")


@pytest.mark.parametrize(
    ("address", "is_local"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://localhost", True),
        ("http://0.0.0.0:8000", True),
        ("http://[::1]", True),
        ("http://192.168.1.4", False),
        ("https://ladder.example", False),
    ],
)
def test_the_wall_warns_of_a_code_that_no_phone_can_open(settings, address, is_local):
    settings.SITE_URL = address
    assert ("works on this machine only" in words("/tv/")) == is_local
    assert ("Scan for your rating" in words("/tv/")) != is_local


def test_a_close_race_after_many_games_is_not_blamed_on_too_few(monkeypatch):
    close = [Forecast(key, key, loss, 0, 0, []) for key, loss in (("A", 0.601), ("B", 0.602))]
    monkeypatch.setattr(forecasts, "compare", lambda replays: Comparison(2038, close, clear=False))
    assert "A is ahead, but it is too close to call" in words("/forecasts/")
