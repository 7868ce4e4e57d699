"""A file that shares a few rows with a longer sheet may be another sheet."""

import pytest
from django.core.management import CommandError

from tests.club import board, import_text

HEADER = "Date,Winner,Loser"
ROWS = [
    "2026-03-01,Ada,Bo",
    "2026-03-02,Cy,Di",
    "2026-03-03,Ada,Cy",
    "2026-03-04,Bo,Di",
    "2026-03-05,Di,Ada",
    "2026-03-06,Bo,Cy",
]


def first_rows_with_the_second_reversed(count):
    return "\n".join([HEADER, ROWS[0], "2026-03-02,Di,Cy", *ROWS[2:count]])


def winners():
    """Return who won each result, oldest first."""
    rows = board("/history/")["rows"]
    return [row["player_a"] if row["result"] == 1 else row["player_b"] for row in rows]


@pytest.fixture(autouse=True)
def imported_sheet(club_on_a_fixed_day):
    import_text("\n".join([HEADER, *ROWS]))


def test_a_file_with_half_of_the_sheet_corrects_a_changed_row_unasked():
    import_text(first_rows_with_the_second_reversed(4))
    assert winners() == ["Ada", "Di", "Ada", "Bo", "Di", "Bo"]


@pytest.mark.parametrize(
    ("answer", "afterwards"),
    [
        ("--changed=3", ["Ada", "Di", "Ada", "Bo", "Di", "Bo"]),
        ("--new=3", ["Ada", "Cy", "Di", "Ada", "Bo", "Di", "Bo"]),
    ],
)
def test_a_file_that_lacks_most_of_the_sheet_asks_before_it_corrects(answer, afterwards):
    part = first_rows_with_the_second_reversed(3)
    with pytest.raises(CommandError, match="Is line 3 a game that is in already, or a new one"):
        import_text(part)
    assert winners() == ["Ada", "Cy", "Ada", "Bo", "Di", "Bo"]
    import_text(part, answer)
    assert winners() == afterwards
