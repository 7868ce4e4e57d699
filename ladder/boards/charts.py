"""Geometry for the SVG charts. Axes are in percent, so that labels keep their size on a phone."""

import math
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.templatetags.formatting import rating
from ladder.text.dates import written
from ratings.career import Career, Point

# The lines are drawn in a square of this many units, stretched over the plot.
CANVAS = 1000
POINTS_PER_CHART = 360
MOST_TICKS = 5
# A mark's height, as a share of the lowest chart's.
MARK_SIZE = 0.1

ToCanvas = Callable[[date, float], str]


class Tick(NamedTuple):
    at: str
    label: str


class Series(NamedTuple):
    number: int
    name: str
    played: str
    idle: str
    band: str
    # How far down the line ends, and its numbered mark, which gives way to the others.
    end: str
    mark: str
    summary: str


class Chart(NamedTuple):
    series: list[Series]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def rating_chart(careers: Sequence[Career]) -> Chart | None:
    timelines = [career.timeline(POINTS_PER_CHART // min(len(careers), 3)) for career in careers]
    points = [point for timeline in timelines for point in timeline]
    if not points:
        return None
    first, last = min(point.day for point in points), max(point.day for point in points)
    # A newcomer's band is 1,400 points wide, so only today's is sure of room.
    ends = []
    for timeline in timelines:
        if timeline:
            latest = timeline[-1]
            ends += [latest.value - latest.plus_minus, latest.value + latest.plus_minus]
    values = [point.value for point in points] + ends
    levels = _levels(min(values), max(values))

    def across(day: date) -> float:
        return (day - first) / (last - first) if last > first else 1

    def down(value: float) -> float:
        return (levels[-1] - value) / (levels[-1] - levels[0])

    def place(day: date, value: float) -> str:
        return f"{across(day) * CANVAS:.0f} {down(value) * CANVAS:.0f}"

    marks = spread({n: down(line[-1].value) for n, line in enumerate(timelines, 1) if line})
    series = [
        Series(
            number,
            career.player.name,
            _path(timeline, place, idle=False),
            _path(timeline, place, idle=True),
            _band(timeline, place),
            f"{down(timeline[-1].value):.1%}",
            f"{marks[number]:.1%}",
            _summary(career, timeline),
        )
        for number, (career, timeline) in enumerate(zip(careers, timelines, strict=True), 1)
        if timeline
    ]
    return Chart(
        series,
        [Tick(f"{across(day):.1%}", label) for day, label in _dates(first, last)],
        [Tick(f"{down(level):.1%}", rating(level)) for level in levels],
    )


def spread(places: dict[int, float]) -> dict[int, float]:
    """Move marks apart until none covers another, keeping their order and staying within 0 to 1."""
    order, moved = sorted(places, key=places.__getitem__), dict(places)
    for above, below in pairwise(order):
        moved[below] = max(moved[below], moved[above] + MARK_SIZE)
    for from_bottom, mark in enumerate(reversed(order)):
        moved[mark] = min(moved[mark], 1 - from_bottom * MARK_SIZE)
    return moved


def _path(timeline: list[Point], place: ToCanvas, *, idle: bool) -> str:
    commands, pen = [], None
    for before, after in pairwise(timeline):
        if after.idle == idle:
            if pen is not before:
                commands.append(f"M{place(before.day, before.value)}")
            commands.append(f"L{place(after.day, after.value)}")
            pen = after
    return "".join(commands)


def _band(timeline: list[Point], place: ToCanvas) -> str:
    if not timeline[0].plus_minus:
        return ""
    thinned = [*timeline[: -1 : len(timeline) // 120 + 1], timeline[-1]]
    upper = [place(point.day, point.value + point.plus_minus) for point in thinned]
    lower = [place(point.day, point.value - point.plus_minus) for point in reversed(thinned)]
    return f"M{'L'.join(upper + lower)}Z"


def _levels(low: float, high: float) -> list[int]:
    """Return round ratings that enclose the range."""
    steps = (digit * 10**power for power in range(1, 12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= MOST_TICKS)
    bottom, top = math.floor(low / step), math.floor(high / step) + 1
    return [level * step for level in range(bottom, top + 1)]


def _dates(first: date, last: date) -> list[tuple[date, str]]:
    span = (last - first).days
    if span < 75:
        days = [first + timedelta(offset) for offset in range(0, span + 1, span // 4 + 1)]
        return [(day, written(day, "short day")) for day in days]
    steps = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000)
    step = next(step for step in steps if span / 30.4 / step <= MOST_TICKS)
    start, stop = (day.year * 12 + day.month for day in (first, last))
    months = range(start + -start % step, stop, step)
    days = [date(month // 12, month % 12 + 1, 1) for month in months]
    style = "year" if step >= 12 else "shortest month"
    return [(day, written(day, style)) for day in days]


def _summary(career: Career, timeline: list[Point]) -> str:
    # The line may start on the day before the first game, which can be in another month.
    first_game = timeline[1] if len(timeline) > 1 else timeline[0]
    return _("%(name)s: from %(start)s in %(month)s to %(now)s, with a peak of %(peak)s.") % {
        "name": career.player.name,
        "start": rating(timeline[0].value),
        "month": written(first_game.day, "month"),
        "now": rating(timeline[-1].value),
        "peak": rating(career.peak.value),
    }
