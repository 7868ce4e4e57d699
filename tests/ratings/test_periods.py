from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.breaks import Breaks
from ratings.periods import MONTHS, Seasons
from ratings.systems.base import Rating
from ratings.systems.elo import Elo

DAYS = st.dates(date(1895, 1, 1), date(1905, 1, 1)) | st.dates(date(2020, 1, 1), date(2030, 1, 1))
IN_A_YEAR = st.dates(date(2024, 1, 1), date(2024, 12, 31)).map("{:%m-%d}".format)
BREAKS = st.lists(st.tuples(IN_A_YEAR, IN_A_YEAR).map("..".join), max_size=3).map(",".join)


@pytest.mark.parametrize(
    ("starts", "day", "first", "last"),
    [
        ("09-01", "2026-08-31", "2025-09-01", "2026-08-31"),
        ("09-01", "2026-09-01", "2026-09-01", "2027-08-31"),
        ("10-01, 1-1 04-01,07-01", "2026-12-31", "2026-10-01", "2026-12-31"),
        ("03-01", "2024-02-29", "2023-03-01", "2024-02-29"),
    ],
)
def test_a_season_runs_to_the_day_before_the_next(starts, day, first, last):
    season = Seasons.read(starts).containing(date.fromisoformat(day))
    assert (str(season), str(season.last_day)) == (first, last)


@given(st.sampled_from([MONTHS, Seasons.read("09-01"), Seasons.read("01-15,06-30,07-01")]), DAYS)
def test_periods_leave_no_gap(kind, day):
    period = kind.containing(day)
    assert period.first_day <= day <= period.last_day
    assert period.next.first_day == period.last_day + timedelta(1)
    assert period.next.previous == period


@pytest.mark.parametrize(
    ("breaks", "last_played", "day", "idle"),
    [
        ("07-01..08-31", "2026-06-25", "2026-07-01", 5),
        ("07-01..08-31", "2026-06-25", "2026-08-31", 5),
        ("07-01..08-31", "2026-06-25", "2026-09-10", 15),
        ("12-20 .. 01-06", "2025-12-18", "2026-01-08", 3),
        ("02-28..03-01", "2024-02-26", "2024-03-02", 2),
        ("02-20..02-29", "2025-02-19", "2025-03-01", 1),
        ("02-29..02-29", "2025-02-27", "2025-03-01", 2),
    ],
)
def test_days_in_a_break_are_not_idle(breaks, last_played, day, idle):
    assert Breaks.read(breaks).open_days(*map(date.fromisoformat, (last_played, day))) == idle


@given(BREAKS, DAYS, st.integers(0, 800))
def test_open_days_are_counted_rightly_and_a_break_never_lowers_a_rating(text, since, length):
    breaks, until = Breaks.read(text), since + timedelta(length)
    idle = Elo(breaks=breaks).idle_days(since, until)
    assert idle == sum(since + timedelta(n + 1) not in breaks for n in range(length))
    assert Elo().after_idling(Rating(1500), idle) >= Elo().after_idling(Rating(1500), length)
    assert Breaks.read(str(breaks)) == breaks
