from datetime import date

import pytest
from django.db import connection

from ladder.loading import history
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import club_ladders
from ladder.models import Player
from ladder.storage import bulk, columns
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
    results = history.results(club_ladders()[0])
    assert list(results.ids) == [match.pk for match in played]
    assert list(results.scores) == [0.5, 0.75, 0, 1 / 3]
    assert results.days == [date(1850, 1, 31), *[date(2024, 2, 29)] * 2, date(2026, 3, 2)]
    assert results.sides(3) == ((last_id + 1, last_id + 2), (last_id + 3, last_id + 4))


@pytest.mark.parametrize(
    ("order", "dated"),
    [([1, 0, 2, 3], True), ([0, 2, 1, 3], True), ([0, 1, 3, 2], True), ([3, 2, 1, 0], False)],
    ids=["in the first day", "across days", "in the last day", "with no days read"],
)
def test_results_that_come_out_of_order_stop_the_read(monkeypatch, order, dated):
    for loser, day in (("Bo", 1), ("Cy", 1), ("Di", 2), ("Eve", 2)):
        play("Ada", loser, on=f"2026-03-0{day}")
    fetch = getattr(columns, f"_from_{connection.vendor}")

    def shuffled(*arguments):
        packed, ends = fetch(*arguments)
        return [column[order] for column in packed], ends

    monkeypatch.setattr(columns, fetch.__name__, shuffled)
    data = LadderData.up_to_date(club_ladders()[0])
    with pytest.raises(columns.OutOfOrder):
        data.results() if dated else data.undated_results(None)
