"""Faults that users of other ladders reported."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ladder import clock
from ladder.recording import results
from tests.club import (
    NOW,
    board,
    by_name,
    command,
    edit_player,
    everything,
    forget_everything,
    import_text,
    play,
    round_robin,
)

FIRST, SECOND = ("Di", "Ada", 1, "2026-03-02"), ("Bo", "Ada", 1, "2026-03-05")


def club_of(*games):
    forget_everything()
    first, *_ = [play(*game) for game in games]
    round_robin()
    return first


@pytest.mark.parametrize(
    ("fix", "right"),
    [
        (None, [SECOND]),
        ({"result": 0}, [("Di", "Ada", 0, "2026-03-02"), SECOND]),
        ({"played_at": clock.at(date(2026, 3, 9))}, [SECOND, ("Di", "Ada", 1, "2026-03-09")]),
        ({"played_at": clock.at(date(2026, 2, 1))}, [("Di", "Ada", 1, "2026-02-01"), SECOND]),
    ],
    ids=["deleted", "flipped", "moved later", "back-dated"],
)
def test_a_corrected_club_equals_one_that_was_entered_right(fix, right):
    club_of(*right)
    wanted = everything()
    wrong = [club_of(FIRST, SECOND).pk]
    assert everything() != wanted
    if fix:
        results.correct(None, wrong, lambda result: result._replace(**fix))
    else:
        results.delete(None, wrong)
    assert everything() == wanted


def test_results_at_one_time_keep_their_order_through_an_edit_and_a_round_trip():
    first = play("Ada", "Bo", on=NOW)
    play("Bo", "Ada", on=NOW)
    wanted = pytest.approx({"Ada": 1198.5305, "Bo": 1201.4695}, abs=5e-5)
    results.correct(None, [first.pk], lambda result: result._replace(score="3-0"))
    assert by_name() == wanted
    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert by_name() == wanted


@pytest.mark.parametrize(
    ("instant", "month"),
    [
        (datetime(2025, 12, 1, 7, 30, tzinfo=UTC), "2025-11"),
        (datetime(2025, 12, 1, 8, 0, tzinfo=UTC), "2025-12"),
        # November began on summer time, an hour nearer to UTC than it ended.
        (datetime(2025, 11, 1, 6, 59, tzinfo=UTC), "2025-10"),
        (datetime(2025, 11, 1, 7, 0, tzinfo=UTC), "2025-11"),
    ],
)
def test_months_are_those_of_the_clubs_time_zone(settings, instant, month):
    settings.TIME_ZONE = "America/Los_Angeles"
    round_robin(on=instant)
    months = ("2025-10", "2025-11", "2025-12")
    assert [one for one in months if board("/monthly/", month=one)["rows"]] == [month]
    assert [row["month"] for row in board("/champions/")["rows"]] == [month]


def test_decay_shows_as_the_clock_moves_with_no_write(time_machine):
    play("Ada", "Bo", on="2026-03-20")
    time_machine.shift(timedelta(14))
    with CaptureQueriesContext(connection) as queries:
        assert by_name() == pytest.approx({"Ada": 1215.68, "Bo": 1184})
    assert all(query["sql"].split()[0] == "SELECT" for query in queries)
    assert by_name("earned")["Ada"] == by_name("peak")["Ada"] == 1216


def test_a_casual_game_does_not_end_decay_and_a_ranked_one_does():
    play("Ada", "Bo", on="2026-01-01")
    decayed = by_name()["Ada"]
    play("Ada", "Cy", ranked=False)
    assert by_name() == {"Ada": decayed, "Bo": 1184}
    play("Ada", "Cy")
    assert decayed < 1216 < 1231 < by_name()["Ada"]


def test_as_of_takes_that_days_results_and_that_days_decay():
    play("Ada", "Bo", on=datetime(2026, 1, 1, 22, 59, tzinfo=UTC))
    play("Bo", "Ada", on="2026-02-01")
    assert by_name(as_of="2025-12-31") == {}
    assert by_name(as_of="2026-01-01")["Ada"] == 1216
    assert by_name(as_of="2026-01-15")["Ada"] == pytest.approx(1215.68)


def test_ladders_never_mix_and_the_most_played_comes_first():
    play("Ada", "Bo", game="Chess")
    play("Bo", "Ada", game="Pool")
    for _ in range(2):
        play("Ada & Bo", "Cy & Di", 0.5, game="Pool")
    assert set(by_name().values()) == {1200}
    assert by_name(game="chess") == {"Ada": 1216, "Bo": 1184}
    assert by_name(game="pool") == {"Ada": 1184, "Bo": 1216}
    assert by_name(game="chess", doubles=1) == {}


def test_retiring_leaves_todays_lists_only():
    round_robin(on="2026-02-10")
    past, ratings = board("/monthly/", month="2026-02"), by_name()
    edit_player("Ada", retired=True)
    assert by_name() | {"Ada": ratings["Ada"]} == ratings != by_name()
    assert board("/monthly/", month="2026-02") == past
    assert by_name("rank", as_of="2026-02-10")["Ada"] == 1
