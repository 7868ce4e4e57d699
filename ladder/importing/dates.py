"""A column of dates. Day or month first is settled for the whole column, or asked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dateutil import parser
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.options import BadRow, Options, Question, listed, quoted

DAY_FIRST, MONTH_FIRST, YEAR_FIRST, SERIAL = ORDERS = (
    "day-first",
    "month-first",
    "year-first",
    "serial",
)
# Stands in for a year that isn't written. It is a leap year, so 29 February fits.
NO_YEAR = 4
_ANY_ORDER = ""
_TIME = re.compile(
    r"(?:^|(?<=\d)T|,?\s+(?:at\s+)?)(\d{1,2}(?::\d\d){1,2}(?:\.\d+)?(?:\s*[ap]\.?m\.?)?|\d{1,2}\s*[ap]m)"
    r"\s*(?:(?:GMT|UTC)?([+-]\d{1,2}(?::?\d\d){0,2})|(Z|UTC|GMT)\b|[A-Z]{2,3}T\b)?",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"\(?\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b[.,)]*", re.I)
_NUMERIC = re.compile(r"(\d{1,4})\s*([-./ ])\s*(\d{1,2})(?:\s*\2\s*(\d{4}|\d{1,2}))?\.?", re.ASCII)

# What a text means under each order that it fits.
Readings = dict[str, date]


class Dates(NamedTuple):
    moments: list[datetime | BadRow]
    newest_first: bool
    notes: list[str]


def looks_like_date(text: str) -> bool:
    return len(text) < 80 and bool(_readings(_split(text)[0]))


def looks_like_time(text: str) -> bool:
    with suppress(ValueError, OverflowError):
        day, written_time = _split(text[:80])
        return not day and _time(written_time) is not None
    return False


def read_dates(texts: Sequence[str], lines: Sequence[int], options: Options) -> Dates:
    """The moment of each text. A blank takes that of the nearest row before, or else after."""
    parts = [_split(text[:80]) for text in texts]
    readings = {day: _readings(day) for day in dict.fromkeys(day for day, _clock in parts)}
    unsettled = {text: days for text, days in readings.items() if days and _ANY_ORDER not in days}
    order = options.date_order or _settle(unsettled)
    notes = (
        [_("Dates are read %(order)s.") % {"order": order.replace("-", " ")}] if unsettled else []
    )
    chosen = {text: days.get(_ANY_ORDER) or days.get(order) for text, days in readings.items()}
    days = [chosen[day] for day, _clock in parts]
    newest_first = _runs_backwards([day for day in days if day])
    step = -1 if newest_first else 1
    days = _with_years(days[::step], options.first_year)[::step]
    moment = cache(_moment)
    found = [
        moment(text, day, written[1]) if written[0] else None
        for text, day, written in zip(texts, days, parts, strict=True)
    ]
    if all(day == days[0] for day in days):
        newest_first = _runs_backwards([one for one in found if isinstance(one, datetime)])
    if newest_first:
        notes.append(_("The file runs newest first, so it is read from the bottom up."))
    return Dates(_filled(found, lines, options, notes), newest_first, notes)


def _split(text: str) -> tuple[str, str]:
    """The day, and the time with any offset."""
    if re.fullmatch(r"1\d{9}(\d{3})?", text, re.ASCII):
        text = datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    if serial := re.fullmatch(r"(\d{5})[.,](\d+)", text, re.ASCII):
        seconds = min(round(float(f".{serial[2]}") * 86400), 86399)
        return serial[1], str(timedelta(seconds=seconds))
    match = _TIME.search(text) if len(text) != 10 or ":" in text else None
    if not match:
        return text, ""
    offset = match[2] or ("+00:00" if match[3] else "")
    return f"{text[: match.start()]} {text[match.end() :]}".strip(), match[1] + offset


def _readings(text: str) -> Readings:
    text = _WEEKDAY.sub("", text).strip(" ,")
    if not text.isascii() or re.search("[a-zA-Z]", text):
        return _with_month_name(text)
    serial = {}
    if text.isdigit() and len(text) in (5, 6, 8):
        if len(text) == 5 and text > "2":
            serial = {SERIAL: date(1899, 12, 30) + timedelta(int(text))}
        if len(text) == 8 and (plain := _readings(f"{text[:4]}-{text[4:6]}-{text[6:]}")):
            return plain
        text = text.zfill(6)
        text = f"{text[:2]}-{text[2:4]}-{text[4:]}"
    match = _NUMERIC.fullmatch(text)
    if not match:
        return {}
    first, separator, second, last = match.groups("")
    if len(first) == 4:
        return _valid({_ANY_ORDER: (first, second, last or "0")})
    orders = {DAY_FIRST: (last, second, first), MONTH_FIRST: (last, first, second)}
    if separator == "-" and len(first) == len(last) == 2:
        orders[YEAR_FIRST] = (first, second, last)
    return _valid(orders) | serial


def _valid(orders: dict[str, tuple[str, str, str]]) -> Readings:
    days = {}
    for order, (year, month, day) in orders.items():
        century = 0 if len(year) != 2 else 2000 if year < "50" else 1900
        with suppress(ValueError):
            if len(year) != 1 and year != f"{NO_YEAR:04}":
                days[order] = date(century + int(year or NO_YEAR), int(month), int(day))
    return days


def _with_month_name(text: str) -> Readings:
    if not any(parser.parserinfo().month(word) for word in re.findall("[a-zA-Z]+", text)):
        return {}
    try:
        # Whatever the text leaves out shows as a difference between two defaults.
        one, other = (
            parser.parse(text, default=datetime(NO_YEAR, 1, day, tzinfo=UTC), ignoretz=True)
            for day in (1, 2)
        )
    except (ValueError, ArithmeticError):
        return {}
    return {_ANY_ORDER: one.date()} if one == other else {}


def _settle(readings: dict[str, Readings]) -> str:
    fits = {
        order: [days[order] for days in readings.values()]
        for order in ORDERS
        if all(order in days for days in readings.values())
    }
    if readings and YEAR_FIRST in fits:
        # 250304 to 250930 is one season read year first, and decades read any other way.
        this_year = clock.today().year
        fits = {order: days for order, days in fits.items() if max(days).year <= this_year} or fits
        spans = {order: (max(days) - min(days)).days for order, days in fits.items()}
        longest = max(5 * 365, 4 * min(spans.values()))
        fits = {order: days for order, days in fits.items() if spans[order] <= longest}
    if len({tuple(days) for days in fits.values()}) == 1:
        return next(iter(fits))
    if fits:
        example = next(text for text, days in readings.items() if len(set(days.values())) > 1)
        message = _("A date such as %(date)s can be read in more than one order.")
        raise Question(message % {"date": quoted(example)}, "date_order", list(fits))
    examples = {tuple(days): quoted(text) for text, days in readings.items() if len(days) == 1}
    message = _("The dates are not all in one order: %(dates)s.")
    raise Question(message % {"dates": ", ".join(examples.values())}, "date_order", ORDERS[:3])


def _runs_backwards(days: Sequence[date]) -> bool:
    back = forward = 0
    for before, after in pairwise(days):
        gap = (after - before).total_seconds()
        # Without years, December to January is a short step forward.
        if NO_YEAR in (before.year, after.year):
            gap = (_days_apart(before, after) + 183) % 366 - 183
        back += gap < 0
        forward += gap > 0
    return back > 2 * forward


def _days_apart(before: date, after: date) -> int:
    return (after.replace(year=NO_YEAR) - before.replace(year=NO_YEAR)).days


def _with_years(days: list[date | None], first_year: int | None) -> list[date | None]:
    """A missing year is that of the row before, moving on when the calendar wraps."""
    dated: list[date | None] = []
    previous, year = None, first_year
    for day in days:
        if day and day.year == NO_YEAR:
            if not year:
                raise Question(_("The dates have no year."), "first_year")
            apart = _days_apart(previous, day) if previous else 0
            previous, year = day, year + (apart < -60) - (apart > 305)
            try:
                day = day.replace(year=year)
            except ValueError:
                day = None
        elif day:
            previous, year = day, day.year
        dated.append(day)
    return dated


def _time(text: str) -> time | None:
    if not text:
        return None
    with suppress(ValueError):
        return time.fromisoformat(text if text[1] != ":" else f"0{text}")
    return parser.parse(text).timetz()


def _moment(text: str, day: date | None, written_time: str) -> datetime | BadRow:
    if not day:
        return BadRow(_("There is no such date as %(date)s.") % {"date": quoted(text)})
    try:
        moment = datetime.combine(day, _time(written_time) or time())
        moment = moment.replace(tzinfo=moment.tzinfo or timezone.get_default_timezone())
        clock.validate_played_at(moment)
        return moment.astimezone(UTC)
    except ValidationError as error:
        return BadRow(f"{quoted(text)}: {error.messages[0]}")
    except (ValueError, OverflowError):
        return BadRow(_("There is no such time as %(time)s.") % {"time": quoted(text)})


def _filled(
    found: list[datetime | BadRow | None], lines: Sequence[int], options: Options, notes: list[str]
) -> list[datetime | BadRow]:
    undated = [line for line, moment in zip(lines, found, strict=True) if not moment]
    if not undated:
        return [moment for moment in found if moment]
    nearest = next((moment for moment in found if isinstance(moment, datetime)), None)
    given = _moment(str(options.date), options.date, "") if options.date else None
    if isinstance(given, BadRow):
        raise Question(str(given), "date")
    latest = given or nearest
    if not latest:
        raise Question(_("The results have no dates."), "date")
    filled = []
    for moment in found:
        if isinstance(moment, datetime) and not given:
            latest = moment
        filled.append(moment or latest)
    note = (
        _("Lines with no date are dated %(date)s: %(lines)s.")
        if given
        else _("Lines with no date take that of the nearest dated line: %(lines)s.")
    )
    notes.append(note % {"date": options.date, "lines": listed(undated)})
    return filled
