"""Whatever doors a week's games come by, the stored results are the games that were played."""

import random
from datetime import date, time, timedelta

import pytest
from django.db import transaction

from ladder import clock
from tests.ladder.recording.a_night import Evening
from tests.ladder.recording.a_week import GAMES, Club, HastyClub

MONDAY = date(2026, 3, 16)


def by_game(truths):
    """Ladders never mix, so only the order within a game means anything."""
    return {game: [truth for truth in truths if truth[1] == game] for game in GAMES}


def evenings(club):
    """Play three evenings. Stop after each, once all has been told the next morning."""
    for day in (MONDAY, MONDAY + timedelta(2), MONDAY + timedelta(5)):
        start = club.chance.choice([time(18), time(22, 30)])
        club.time.move_to(clock.at(day, start), tick=False)
        for _game in range(8):
            club.play_one()
            club.wait(club.chance.choice([1, 4, 12, 45]))
            club.catch_up(club.chance.choice(list(club.untold)))
        club.time.move_to(clock.at(day + timedelta(1), time(8, 30)), tick=False)
        for teller in club.untold:
            club.catch_up(teller)
        yield


def test_the_stored_results_are_the_games_played_in_their_order(time_machine):
    happened = set()
    for seed in range(5):
        time_machine.move_to(clock.at(MONDAY), tick=False)
        with transaction.atomic():
            club = Club(random.Random(seed), time_machine)
            for _evening in evenings(club):
                assert by_game(club.stored()) == by_game([game.truth for game in club.played])
                if club.sometimes(0.7, "sheet"):
                    assert "Imported 0 results." in club.import_the_sheet()
            assert by_game(club.stored()) == by_game([game.truth for game in club.played])
            happened |= club.happened
            transaction.set_rollback(True)
    assert happened >= {"rematch", "lost reply", "wrong tap", "same game", "another game"}
    assert happened >= {"next morning", "midnight", "usual game", "another winner and score"}
    assert happened >= {"misspelt", "dispute answered by reporting", "stored once after all"}


@pytest.mark.parametrize("seed", range(2))
def test_the_first_button_overwrites_and_deletes_nothing(seed, time_machine):
    time_machine.move_to(clock.at(MONDAY), tick=False)
    club = HastyClub(random.Random(seed), time_machine)
    list(evenings(club))
    assert club.happened >= {"The same game", "Another game: save it too"}


@pytest.mark.parametrize("seed", range(4))
def test_so_they_are_after_club_nights_that_run_past_midnight(seed, time_machine):
    time_machine.move_to(clock.at(MONDAY), tick=False)
    club = Club(random.Random(seed), time_machine)
    for day in (MONDAY, MONDAY + timedelta(3)):
        time_machine.move_to(clock.at(day, time(19)), tick=False)
        for _game in range(2):
            club.play_one()
        for teller in club.untold:
            club.catch_up(teller)
        time_machine.move_to(clock.at(day, time(23)), tick=False)
        Evening(club).run()
        assert by_game(club.stored()) == by_game([game.truth for game in club.played])
    assert club.happened >= {"reported from a board", "tapped twice", "lost reply"}
    assert club.happened & {"leaver", "latecomer"}
