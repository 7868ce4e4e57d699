"""When a file's games were played, and in what order."""

import pytest
from django.utils import timezone

from ladder.importing.questions import Unanswered
from tests.ladder.importing.shapes import LOSS, WIN, games, reading, times


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        ("03/04/2025 | 13/04/2025", "2025-04-03 | 2025-04-13"),
        ("03/04/25 | 04/13/25", "2025-03-04 | 2025-04-13"),
        ("2011-04-03 | 13.04.2011", "2011-04-03 | 2011-04-13"),
        ("25/03/04 | 25/03/11 | 25/03/18", "2025-03-04 | 2025-03-11 | 2025-03-18"),
        ("14/03/25", "2025-03-14"),
        ("4 Jan | 5 Jan | 20 Nov", "2024-01-04 | 2024-01-05 | 2024-11-20"),
        ("4 Mar | 20 Nov", "2024-03-04 | 2024-11-20"),
        ("2024.05.??", "2024-05-01"),
        ("2020-10-26_22-24-26 | 28/10/2020 @ 14:13:17", "2020-10-26 22:24 | 2020-10-28 14:13"),
        ("2025-03-04 19:00 EST | 2025-07-04 7:00 PM PDT", "2025-03-05 01:00 | 2025-07-05 04:00"),
        (
            "Fr., 14. März 2025 | mar. 1er avril 2025 20h30 | 3 de mayo de 2025 | 4 mei 2025 | 5 giu 2025",
            "2025-03-14 | 2025-04-01 20:30 | 2025-05-03 | 2025-05-04 | 2025-06-05",
        ),
        (
            "6 de março de 2025 | den 7 maj 2025 | 8. desember 2025 | 9 févr. 2026",
            "2025-03-06 | 2025-05-07 | 2025-12-08 | 2026-02-09",
        ),
        ("1/1/2025", "2025-01-01"),
        ("250304 | 250930", "2025-03-04 | 2025-09-30"),
        ("140325 | 210325 | 010425", "2025-03-14 | 2025-03-21 | 2025-04-01"),
        ("45720 | 45721.75", "2025-03-04 | 2025-03-05 18:00"),
        ("1741111200", "2025-03-04 19:00"),
        (
            "Tuesday, March 4th, 2025 | 5-Mar-25 | Thu 6 Mar 2025 7pm",
            "2025-03-04 | 2025-03-05 | 2025-03-06 19:00",
        ),
        (
            "2025/03/04 6:10:05 PM GMT+2 | 2025-03-04T18:00:00.000Z",
            "2025-03-04 17:10 | 2025-03-04 19:00",
        ),
        (" | 2025-03-04 |  | 2025-03-09", "2025-03-04 | 2025-03-04 | 2025-03-04 | 2025-03-09"),
        ("2025-03-04 | 2025-03-09 | 2025-03-05", "2025-03-04 | 2025-03-05 | 2025-03-09"),
        ("20 Jan | 5 Jan | 20 Dec", "2024-12-20 | 2025-01-05 | 2025-01-20"),
        ("20 Nov | 20 Dec | 18 Dec | 5 Jan", "2024-11-20 | 2024-12-18 | 2024-12-20 | 2025-01-05"),
    ],
)
def test_dates(cells, wanted):
    assert times(cells, first_year=2024) == wanted


@pytest.mark.parametrize(
    "cells",
    [
        "03.04.2025 | 05.06.2025",
        "13/04/2025 | 04/14/2025",
        "04/03/2025 | 05/03/2025 | 03/16/2025 | 06/03/2025",
        "2025-04-03 | 2025-11-03 | 18/03/2025 | 25/03/2025",
    ],
)
def test_an_open_or_mixed_date_order_is_asked(cells):
    with pytest.raises(Unanswered, match="order"):
        times(cells)


def test_a_time_of_day_orders_results_and_a_time_control_does_not():
    assert games(
        "Date,Time,Winner,Loser / 2025-03-04,19:30,Ada,Bo / 2025-03-04,9:15,Bo,Ada / 2025-03-05,9:00,Ada,Bo"
    ) == [LOSS, WIN, WIN]
    assert games("Date,Time,Winner,Loser / 2025-03-04,10:00,Ada,Bo / 2025-03-04,5:00,Bo,Ada") == [
        WIN,
        LOSS,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser / 2025-03-04,Ada,Bo / 2025-03-11,, / ,Bo,Ada",
        "Timestamp,Winner,Loser,Date (if not today) / 2025-06-01,Ada,Bo,2025-03-04 / 2025-03-11,Bo,Ada,",
        "Year,Month,Day,Winner,Loser / 2025,3,4,Ada,Bo / 2025,March,11,Bo,Ada",
    ],
)
def test_dates_that_are_not_in_one_cell(text):
    assert [str(timezone.localdate(row.played_at)) for row in reading(text).rows] == [
        "2025-03-04",
        "2025-03-11",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        "D,12:30,Ada,Bo / D,1:15,Bo,Ada / D,2:00,Bo,Ada",
        "D,18:30,Ada,Bo / D,,Bo,Ada / D,lunch,Bo,Ada",
        "D,15:00,Ada,Bo / D,10:00,Bo,Ada / D,15:00,Bo,Ada",
    ],
)
def test_loose_times_keep_the_days_order(rows):
    assert games("Date,Time,Winner,Loser / " + rows.replace("D,", "2025-03-04,")) == [
        WIN,
        LOSS,
        LOSS,
    ]


def test_one_late_entry_does_not_turn_the_file_round():
    assert games(
        "Date,Winner,Loser / 2025-03-05,Ada,Bo / 2025-03-05,Bo,Ada / 2025-03-04,Bo,Ada"
    ) == [LOSS, WIN, LOSS]


def test_undated_rows_are_mentioned():
    notes = reading("Date,Winner,Loser / 2025-03-04,Ada,Bo / ,Bo,Ada").notes
    assert notes == ["Lines with no date take that of the nearest dated line: 3."]


def test_a_year_that_was_worked_out_is_warned_of():
    notes = reading("Date,Winner,Loser / 20 Dec 2024,Ada,Bo / 5 Jan,Bo,Ada").notes
    assert "Check the years. Some dates have none, and are read as 2024, 2025." in notes
