"""Shapes of real files that are easy to misread with no sign of it."""

import pytest
from django.core.management import CommandError

from ladder.club.event_list import Events
from ladder.models import Player
from tests.club import command
from tests.ladder.importing.shapes import SAMPLES, stored, table_of
from tests.ladder.importing.test_hard_files import column, results

UNCHECKED = SAMPLES / "unchecked"


@pytest.fixture(autouse=True)
def after_the_samples(time_machine, club_on_a_fixed_day):
    time_machine.move_to("2026-12-31")


def imported(name, *options):
    return command("import_results", UNCHECKED / name, "--game=Chess", *options)


def table():
    """Each player's points, Buchholz less its lowest, Buchholz and Sonneborn-Berger, in order."""
    return {
        row.players[0].name.split()[0]: (
            *(row.points, row.buchholz_cut),
            *(row.buchholz, row.sonneborn_berger),
        )
        for row in table_of(Events().all[0]).rows
    }


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("team-column.csv", "Ada > Bram, Dov > Cleo, Esme > Finn, Bram > Cleo"),
        ("v-between-players.csv", "Ada > Bram, Dov > Cleo, Bram > Cleo"),
    ],
)
def test_a_column_beside_a_player_is_no_partner(name, wanted):
    imported(name)
    assert results() == wanted


def test_two_against_one_is_a_bad_line_among_doubles():
    assert "Bad lines skipped: 2" in imported("some-two-against-one.csv", "--skip-bad-rows")
    assert (len(stored()), Player.objects.count()) == (6, 4)


def test_an_unknown_word_among_winners_is_asked_about():
    with pytest.raises(CommandError, match="--means"):
        imported("winner-word-unknown.csv")
    answers = (f"--means=drawn (tiebreak {side})=draw" for side in "AB")
    imported("winner-word-unknown.csv", *answers)
    assert results() == "Ada > Bram, Cleo = Dov, Cleo > Bram, Dov = Ada, Ada > Cleo, Dov > Bram"


def test_sets_are_read_under_a_short_word_for_player():
    imported("sets-j1-j2.csv")
    assert column("score") == ["3-1", "2-3", "3-0"]


def test_an_all_play_all_with_a_dropout_goes_by_sonneborn_berger():
    imported("all-play-all-dropout.csv", "--event-kind=all-play-all")
    assert [(name, row[3]) for name, row in table().items()][:2] == [("Esme", 6.75), ("Ada", 6.25)]


def test_a_bye_that_is_booked_ahead_does_not_count_yet():
    imported("bye-booked-ahead.trf")
    assert (table()["Ada"], table()["Cleo"]) == ((2, 1, 1.5, 1.5), (1.5, 0.5, 0.5, 0.25))


def test_the_one_who_beat_both_others_is_first():
    imported("direct-encounter.trf")
    assert next(iter(table())) == "S10"


@pytest.mark.parametrize("name", ["half-point-bye.trf", "half-point-bye-162.trf"])
def test_a_half_point_bye(name):
    imported(name)
    assert (table()["Dov"][0], table()["Esme"][0]) == (0.5, 0.5)


def test_a_bye_with_a_star():
    imported("bye-with-star.pgn", "--column=event=Event")
    assert "Pier Cup 1: Bye for Thorn,Esme (1)" in stored()


def test_a_dummy_is_no_player():
    imported("dummy-bye-player.trf")
    assert Player.objects.count() == 3


@pytest.mark.parametrize(
    ("name", "days"),
    [
        ("round-dates-one-column-late.trf", {"2026-03-14", "2026-03-15"}),
        ("end-date-settles-order.trf", {"2026-04-03"}),
    ],
)
def test_a_reports_dates(name, days):
    imported(name)
    assert set(column("played_on")) == days
