"""Files that are small, and could cost much. One that stalls would hang its test."""

import json
import tracemalloc

import pytest
from django.core.management import CommandError

from ladder.importing.columns.finding import find_table
from ladder.importing.formats.sheets import sheets_of
from ladder.importing.forms import LIMITS
from ladder.importing.questions import Answers
from ladder.importing.refusals import TooLarge
from tests.club import import_text
from tests.ladder.importing.test_members import import_players
from tests.ladder.importing.test_trf import line


def test_a_long_line_of_dashes_among_members_is_one_bad_line():
    said = import_players(
        f"Ann Hall 1850 / Bo{'-' * 400_000}x / Cy", "--game=Go", "--skip-bad-rows"
    )
    assert "Line 2: The name" in said
    assert said.endswith("2 added, 0 updated.\n")


def test_a_long_gap_in_a_date_is_one_bad_line():
    text = f"Date,Time,Winner,Loser\n2026-03-01,19:00,Ada,Bo\n1{' ' * 400_000}x,19:30,Cy,Di"
    assert "Bad lines skipped: 1" in import_text(text, "--skip-bad-rows")


def test_one_wide_line_does_not_widen_a_lists_other_lines():
    data = ("a," * 299 + "\n" + "Ann Hall 1850\n" * 5000).encode()
    tracemalloc.start()
    find_table(sheets_of(data, "", LIMITS), Answers({"kind": "members"}))
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5000 * 1000


def test_a_report_of_endless_rounds_is_refused():
    with pytest.raises(CommandError, match="Line 1 has more than 999 rounds"):
        import_text(line(1, "Ada", " " * 1_000_000 + "   2 w 1"))


@pytest.mark.parametrize(
    "text",
    [
        "".join(line(number, f"P{number}", "0000 - Z  " * 990) for number in range(1, 200)),
        json.dumps([{f"key{n}": 1 for n in range(299)}, *[{"key298": 1}] * 20_000]),
    ],
    ids=["trf", "json"],
)
def test_a_file_that_stands_for_too_large_a_table_is_refused(text):
    with pytest.raises(TooLarge):
        sheets_of(text.encode(), "", LIMITS)
