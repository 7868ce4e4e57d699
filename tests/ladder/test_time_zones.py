"""A result's day is part of the result, and no change of TIME_ZONE moves it."""

from datetime import UTC, date, datetime

import pytest

from ladder import clock
from ladder.models import Match
from tests.club import board, command, import_text, play, player
from tests.factories import PlayerFactory
from tests.ladder.admin.using import change, delete, record, undo
from tests.ladder.operations.test_backups import empty_the_club

SHEET = """Date,Winner,Loser
2025-02-28 23:50,Bo,Cy
2025-03-01,Ada,Bo
2025-03-01,Ada,Cy
2025-03-01,Ada,Di
2025-03-31T22:20Z,Di,Cy
2025-10-26T02:40+02:00,Cy,Ada
2025-10-26T02:10+01:00,Ada,Cy
"""
elsewhere = pytest.mark.parametrize("zone", ["Europe/London", "Asia/Tokyo", "America/Los_Angeles"])


def history():
    return [
        (row["played_at"], row["player_a"], row["player_b"], row["change_a"])
        for row in board("/history/")["rows"]
    ]


def club():
    months = [board("/monthly/", month=f"2025-0{month}", as_of="2026-01-01") for month in (2, 3, 4)]
    return history(), months, board(as_of="2025-02-28"), command("export_results")


def test_days_are_the_clubs_and_the_repeated_hour_keeps_its_order():
    import_text(SHEET)
    assert [row[:2] for row in history()[-3:]] == [
        ("2025-04-01", "Di"),
        ("2025-10-26", "Cy"),
        ("2025-10-26", "Ada"),
    ]


@elsewhere
def test_a_change_of_zone_moves_nothing_and_nothing_imports_twice(zone, settings, boss):
    import_text(SHEET)
    delete(boss, Match.objects.earliest("id"))
    record(boss, "Di", "Bo")
    before = club()
    settings.TIME_ZONE = zone
    assert "Imported 0" in import_text(SHEET)
    assert "Imported 0" in import_text(before[-1])
    assert club() == before


def test_a_move_west_hides_no_result_whose_day_has_not_come_there(settings, boss):
    settings.TIME_ZONE = "Asia/Tokyo"
    record(boss, "Di", "Bo")
    before = club(), board()
    settings.TIME_ZONE = "America/Los_Angeles"
    assert Match.objects.get().played_on > clock.today()
    assert (club(), board()) == before


@elsewhere
def test_a_restore_in_another_zone_moves_nothing(zone, settings, tmp_path):
    import_text(SHEET)
    before = club()
    command("backup", tmp_path / "club.backup")
    empty_the_club()
    settings.TIME_ZONE = zone
    command("restore", tmp_path / "club.backup")
    assert "Imported 0" in import_text(SHEET)
    assert club() == before


@elsewhere
def test_an_export_gives_the_same_club_in_another_zone(zone, settings):
    import_text(SHEET)
    before = club()
    empty_the_club()
    settings.TIME_ZONE = zone
    import_text(before[-1])
    assert club() == before


@elsewhere
def test_results_added_to_an_old_day_follow_that_days_others(zone, settings, boss):
    import_text(SHEET)
    settings.TIME_ZONE = zone
    import_text(SHEET + "2025-03-01,Bo,Di\n", "--right=years")
    record(boss, "Cy", "Di", day="2025-03-01")
    winners = [row[1] for row in history() if row[0] == "2025-03-01"]
    assert winners == ["Ada", "Ada", "Ada", "Bo", "Cy"]


@elsewhere
def test_correcting_and_undoing_in_another_zone_keep_the_day(zone, settings, boss):
    import_text(SHEET)
    before, match = club(), Match.objects.get(played_on="2025-03-01", player_b=player("Cy"))
    delete(boss, Match.objects.earliest("id"))
    settings.TIME_ZONE = zone
    undo(boss)
    change(boss, match, notes="Close")
    assert history() == before[0]
    change(boss, match, played_at="2025-02-10T00:00")
    assert history()[0][:3] == ("2025-02-10", "Ada", "Cy")
    undo(boss)
    assert history() == before[0]


def test_an_offset_copied_down_to_a_plain_date_does_not_move_it():
    import_text("played_at,player_a,player_b,result,utc_offset\n2025-03-01,Ada,Bo,1,-5")
    assert Match.objects.get().played_on == date(2025, 3, 1)


def test_a_day_without_a_midnight_still_has_results_without_a_time(settings):
    settings.TIME_ZONE = "America/Sao_Paulo"
    play("Ada", "Bo", on=clock.at(date(2018, 11, 4)).astimezone(UTC))
    assert "\n2018-11-04,Ada,Bo," in command("export_results")


def test_the_day_follows_played_at_through_every_kind_of_write():
    late = datetime(2025, 6, 30, 22, 30, tzinfo=UTC)
    ada, bo = (PlayerFactory(name=name) for name in ("Ada", "Bo"))
    Match.objects.bulk_create([Match(played_at=late, player_a=ada, player_b=bo, result=1)])
    match = Match.objects.get(played_on="2025-07-01")
    match.played_at = late.replace(month=1)
    match.save()
    assert Match.objects.get().played_on == date(2025, 1, 30)
    Match.objects.update(played_at=late)
    assert Match.objects.get().moment.isoformat() == "2025-07-01T00:30:00+02:00"
