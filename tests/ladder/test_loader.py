from datetime import date

import pytest

from ladder import loader
from ladder.models import Player
from ladder.storage import bulk
from tests.club import play


@pytest.mark.parametrize("last_id", [0, 70_000], ids=["one word", "several words"])
def test_every_column_is_read_exactly_and_in_order(last_id):
    bulk.continue_ids(Player, last_id)
    played = [
        play("Ada & Bo", "Cy & Di", score, on=day)
        for score, day in (
            (1 / 3, "2026-03-02"),
            (0.5, "1850-01-31"),
            (0.75, "2024-02-29"),
            (0, "2024-02-29"),
        )
    ]
    played.sort(key=lambda match: match.played_on)
    results = loader.results(loader.ladders()[0])
    assert list(results.ids) == [match.pk for match in played]
    assert list(results.scores) == [0.5, 0.75, 0, 1 / 3]
    assert results.days == [date(1850, 1, 31), *[date(2024, 2, 29)] * 2, date(2026, 3, 2)]
    assert results.sides(3) == ((last_id + 1, last_id + 2), (last_id + 3, last_id + 4))
