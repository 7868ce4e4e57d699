"""A club will head its sheet with the words that the site shows it."""

import pytest
from django.utils.translation import gettext, override

from tests.ladder.importing.shapes import reading


@pytest.mark.parametrize("code", ["de", "es", "fr"])
@pytest.mark.parametrize(
    ("label", "cell", "field", "value"),
    [
        ("Casual", "1", "ranked", False),
        ("Ranked", "0", "ranked", False),
        ("Walkover", "1", "walkover", True),
        ("disputed", "1", "disputed", True),
        ("timeout", "1", "timeout", True),
        ("Game", "Go", "game", "Go"),
        ("Board size", "9", "board_size", 9),
        ("Handicap", "2", "handicap", 2),
        ("Moves", "80", "moves", 80),
        ("Notes", "Close", "notes", "Close"),
    ],
)
def test_a_header_in_the_sites_own_translation_is_understood(code, label, cell, field, value):
    with override(code):
        headers = ";".join(map(gettext, ["Date", "Winner", "Loser", label]))
    (row,) = reading(f"{headers} / 2025-04-13;Ada;Bo;{cell}").rows
    assert (row.outcome._asdict() | row.details)[field] == value
