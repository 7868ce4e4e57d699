"""Telling when a club's habits and its rules don't suit each other."""

from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from ratings.results import Results
from ratings.systems.elo import Elo

# Fewer say nothing of a habit.
FEWEST_GAPS, FEWEST_RESULTS = 3, 10
# Shorter closures cost a lead about a tenth of itself, or less.
CLOSED_DAYS = 21


def grace_that_fits(results: Results, elo: Elo) -> int | None:
    """Return a grace, in whole weeks, if most regulars usually stay away beyond the club's."""
    usual = []
    for positions in results.positions.values():
        days = dict.fromkeys(map(results.days.__getitem__, positions))
        gaps = [elo.idle_days(day, following) for day, following in pairwise(days)]
        if len(gaps) >= FEWEST_GAPS:
            usual.append(median_low(gaps))
    typical = median_low(usual) if usual else 0
    # A few days more, since club nights don't fall evenly.
    return (typical + 10) // 7 * 7 if typical > elo.grace_days else None


def long_closure(results: Results, elo: Elo) -> tuple[date, date] | None:
    """Return the first and last day of the longest spell without play, if it cost the leaders."""
    spells = list(pairwise(dict.fromkeys(results.days)))
    if len(spells) < FEWEST_GAPS:
        return None
    before, after = max(spells, key=lambda spell: elo.idle_days(*spell))
    # Over half a year is no yearly break.
    if not elo.grace_days + CLOSED_DAYS < elo.idle_days(before, after) < 183:
        return None
    return before + timedelta(1), after - timedelta(1)


def gate_that_fits(results: Results, gate: int) -> int | None:
    """Return a lower gate, if too few play for anyone to pass this one."""
    opponents = len(results.players) - (2 if results.doubles else 1)
    return opponents if len(results) >= FEWEST_RESULTS and opponents < gate else None
