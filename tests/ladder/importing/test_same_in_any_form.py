"""A sheet gives the same results however it arrives, and whatever else it has columns for."""

import csv
import io
import random
from datetime import date

import pytest

from ladder.importing.formats.sheets import sheets_of
from ladder.importing.questions import Unanswered
from ladder.importing.refusals import Limits, ListOfPlayers, Refusal
from tests.ladder.importing.shapes import SAMPLES, keys_of, reading, workbook

TABLES = sorted(path for path in SAMPLES.rglob("*.*") if path.suffix in (".csv", ".tsv", ".xlsx"))
TEXTS = ("Main hall", "Annex", "Upstairs", "Bar side", "")


def outcome(data):
    """The results, or else the kind of question or refusal."""
    try:
        found = reading(data, date=date(2025, 1, 1), first_year=2025)
    except Unanswered as question:
        return keys_of(question)
    except Refusal as refusal:
        return type(refusal)
    rows = [(row.played_at, row.a, row.b, row.outcome) for row in found.rows]
    return rows, len(found.problems), [doubt.kind for doubt in found.doubts], found.faults


def rows_of(path):
    *_others, lines = sheets_of(path.read_bytes(), "", Limits()).lines.values()
    width = max(len(line.cells) for line in lines)
    return [line.pick(range(width)) for line in lines]


def as_text(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def with_a_column(rows, chance, at, *, of_numbers):
    """The first line that fills its row gets a header, unless it is a game."""
    top = next(row for row in rows if sum(map(bool, row)) > 2 or len(row) < 3)
    has_header = not any(cell[:4].isdigit() or cell.isdigit() for cell in top)

    def cell(row):
        if row is top and has_header:
            return "Ref" if of_numbers else "Room"
        if sum(map(bool, row)) < 2:
            return ""
        return str(chance.randrange(300, 9000)) if of_numbers else chance.choice(TEXTS)

    return [[*row[:at], cell(row), *row[at:]] for row in rows]


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)
def test_each_sample(path, time_machine):
    time_machine.move_to("2026-12-31")
    chance, rows, wanted = random.Random(path.name), rows_of(path), outcome(path.read_bytes())
    assert outcome(as_text(rows, ",")) == wanted
    assert outcome(as_text(rows, "\t")) == wanted
    assert outcome(workbook("xlsx", {"Games": rows})) == wanted
    for at in range(len(rows[0]) + 1) if wanted != ListOfPlayers else ():
        for of_numbers in (True, False):
            wider = with_a_column(rows, chance, at, of_numbers=of_numbers)
            assert outcome(as_text(wider, chance.choice(",;\t"))) == wanted, wider[:3]
