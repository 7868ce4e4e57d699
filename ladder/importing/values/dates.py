"""A column of dates. Day or month first is settled for the whole column, or asked."""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder import clock
from ladder.clock import EARLIEST_YEAR, MIDNIGHT, Calendar
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import BadRow, listed, quoted
from ladder.importing.spellings import date_spellings
from ladder.importing.spellings.date_spellings import ANY_ORDER, DAY_FIRST, MONTH_FIRST, NO_YEAR
from ladder.models import Match
from ladder.text.dates import written
from ladder.text.punctuation import labelled

_SHORT_STEP, _HALF_A_YEAR = 60, 183
# How far before a sheet's last day its next rows may start.
_OVERLAP = timedelta(days=7)
_ORDER_WORDS = {
    DAY_FIRST: gettext_lazy("Day first"),
    MONTH_FIRST: gettext_lazy("Month first"),
    date_spellings.YEAR_FIRST: gettext_lazy("Year first"),
    date_spellings.SERIAL: gettext_lazy("A spreadsheet’s day numbers"),
}
Days = Sequence[date | None]
# None where the file has no date at all, and none was given.
Moment = datetime | BadRow | None
# Each row's day as it is written, and what that can mean.
_Column = list[tuple[str, date_spellings.Readings]]


class Precedent:
    """What earlier imports of sheets with these columns show of their dates."""

    def __init__(self, order: str, days: Callable[[], set[date]], *, may_be_own: bool) -> None:
        self.order, self._days, self.may_be_own = order, cache(days), may_be_own
        self.was_asked = False

    def answer(self, tried: Mapping[str, Days], usual: Container[str]) -> str:
        """Return the answer that gives most of their days, or else a usual one that follows on."""
        self.was_asked = True
        known = self._days() | {day.replace(year=NO_YEAR) for day in self._days()}
        hits = {answer: len(known.intersection(days)) for answer, days in tried.items()}
        best = [answer for answer in hits if hits[answer] == max(hits.values()) > 0]
        if not (len(best) == 1 and self.may_be_own):
            best = [
                answer for answer in tried if answer in usual and self._follow_on(tried[answer])
            ]
        return best[0] if len(best) == 1 else ""

    def _follow_on(self, days: Days) -> bool:
        start, today = max(self._days(), default=date.max) - _OVERLAP, clock.today()
        return all(day and (day.year == NO_YEAR or start <= day <= today) for day in set(days))

    @property
    def years(self) -> range:
        return range(min(self._days(), default=date.max).year - 1, clock.today().year + 1)


class Dates(NamedTuple):
    moments: list[Moment]
    newest_first: bool
    lacks_years: bool
    # Blank where no date can be read in two.
    order: str


def read_dates(
    texts: list[str], lines: list[int], answers: Answers, precedent: Precedent, notes: list[str]
) -> Dates:
    """Read each text as a moment. A blank takes the nearest one before it, or else after."""
    parts = list(map(cache(date_spellings.split), texts))
    readings = {day: date_spellings.readings_of(day) for day in {day for day, _clock in parts}}
    column = [(day, readings[day]) for day, _clock in parts if readings[day]]
    order = _order(column, answers, precedent)
    chosen = {text: days.get(ANY_ORDER) or days.get(order) for text, days in readings.items()}
    days = [chosen[day] for day, _clock in parts]
    newest_first = _runs_backwards([day for day in days if day])
    step = -1 if newest_first else 1
    if lacks_years := any(day and day.year == NO_YEAR for day in days):
        days = _in_years(days[::step], answers, precedent)[::step]
        years = sorted({day.year for day in days if day})
        note = _("Check the years. Some dates have none, and are read as %(years)s.")
        notes.append(note % {"years": listed(years)})
    calendar = _calendar(days, answers.date)
    moment = cache(partial(_moment, calendar, cache(clock.validate_day)))
    found = [
        moment(text, day, written_time) if written_day else None
        for text, day, (written_day, written_time) in zip(texts, days, parts, strict=True)
    ]
    if all(day == days[0] for day in days):
        newest_first = _runs_backwards([moment for moment in found if isinstance(moment, datetime)])
    if newest_first:
        notes.append(_("The file runs newest first, and is turned round."))
    moments = _filled(found, lines, answers.date, calendar, notes)
    return Dates(moments, newest_first, lacks_years, order)


def _calendar(days: Sequence[date | None], given: date | None) -> Calendar:
    # A time in another zone may fall on the day before or after.
    ordinals = [day.toordinal() for day in (*days, given) if day and day.year >= EARLIEST_YEAR]
    span = min(ordinals, default=2) - 1, min(max(ordinals, default=1) + 1, date.max.toordinal())
    return Match.with_byes.filter(played_on__range=[*map(date.fromordinal, span)]).calendar()


def _order(column: _Column, answers: Answers, precedent: Precedent) -> str:
    unsettled = {text: days for text, days in column if ANY_ORDER not in days}
    if not unsettled:
        return ""
    orders, unsure = _settle(unsettled)
    if not unsure:
        orders, unsure = _doubt(orders[0], column)
    order = orders[0]
    if unsure:
        tried = {own: [days.get(own) for days in unsettled.values()] for own in orders}
        order = precedent.answer(tried, [precedent.order])
    example = max(unsettled.values(), key=lambda days: len(set(days.values())))
    choices = {
        own: labelled(words, _in_words(example[own])) if own in example else words
        for own, words in _ORDER_WORDS.items()
        if own in orders or order or answers["date_order"]
    }
    text = unsure or _("Date order")
    question = Question("date_order", text, choices, reading=choices.get(order, ""))
    return answers.ask(question) or order or orders[0]


def _in_words(day: date) -> str:
    return written(day, "day" if day.year == NO_YEAR else "long")


def _in_years(days: list[date | None], answers: Answers, precedent: Precedent) -> list[date | None]:
    if next(filter(None, days)).year != NO_YEAR:
        return _with_years(days, NO_YEAR)
    tried = {str(year): _with_years(days, year) for year in precedent.years}
    known, today = precedent.answer(tried, tried), clock.today()
    last = max(filter(None, _with_years(days, today.year)), default=today)
    latest = str(2 * today.year - last.year - ((last.month, last.day) > (today.month, today.day)))
    text = _("The dates have no year. In which year is the first?")
    question = Question("first_year", text, typed="number", reading=known, suggestion=latest)
    return _with_years(days, int(answers.ask(question) or known or latest))


def _settle(readings: dict[str, date_spellings.Readings]) -> tuple[Sequence[str], str]:
    """Return the orders that fit, and why they must be asked about, if they must."""
    fits = {
        order: [days[order] for days in readings.values()]
        for order in date_spellings.ORDERS
        if all(order in days for days in readings.values())
    }
    if date_spellings.YEAR_FIRST in fits:
        # 250304 to 250930 is one season read year first, and decades read any other way.
        this_year = clock.today().year
        fits = {order: days for order, days in fits.items() if max(days).year <= this_year} or fits
        spans = {order: (max(days) - min(days)).days for order, days in fits.items()}
        longest = max(5 * 365, 4 * min(spans.values()))
        fits = {order: days for order, days in fits.items() if spans[order] <= longest}
        # With slashes or dots, year first is too rare to ask about.
        if len(fits) > 1 and not any("-" in text or text.isdigit() for text in readings):
            fits.pop(date_spellings.YEAR_FIRST, None)
    if len({tuple(days) for days in fits.values()}) == 1:
        return list(fits), ""
    if fits:
        example = max(readings, key=lambda text: len(set(readings[text].values())))
        message = _("A date such as %(date)s can be read in more than one order.")
        return list(fits), message % {"date": quoted(example)}
    examples = {tuple(days): quoted(text) for text, days in readings.items() if len(days) == 1}
    message = _("The dates are not all in one order: %(dates)s.")
    return date_spellings.ORDERS[:3], message % {"dates": ", ".join(examples.values())}


def _doubt(order: str, column: _Column) -> tuple[Sequence[str], str]:
    """Ask after all, if the order that fits leaves a muddle that a swap would end."""

    def in_order(days: list[date]) -> bool:
        return days in (sorted(days), sorted(days, reverse=True))

    other = MONTH_FIRST if order == DAY_FIRST else DAY_FIRST
    if order not in (DAY_FIRST, MONTH_FIRST):
        return [order], ""
    read = [days.get(ANY_ORDER) or days[order] for _text, days in column]
    if in_order(read):
        return [order], ""
    proofs = {text for text, days in column if ANY_ORDER not in days and other not in days}
    swappable = [days[other] for _text, days in column if other in days]
    if len(proofs) == 1 and len(set(swappable)) > 2 and in_order(swappable):
        message = _("Only %(date)s is in this order, and may be a slip.")
        return [DAY_FIRST, MONTH_FIRST], message % {"date": quoted(min(proofs))}
    # A spreadsheet set to another country turns the dates that it can, and leaves the rest as text.
    turned = {text: days[ANY_ORDER] for text, days in column if ANY_ORDER in days}
    if turned and not swappable and all(day.day <= 12 for day in turned.values()):
        undone = {text: date(day.year, day.day, day.month) for text, day in turned.items()}
        if in_order([undone.get(text) or days[order] for text, days in column]):
            message = _(
                "A spreadsheet seems to have swapped day and month in dates such as %(date)s. "
                "Correct them there, or give an order to take them as they are."
            )
            return [order], message % {"date": quoted(min(turned))}
    return [order], ""


def _runs_backwards(days: Sequence[date]) -> bool:
    back, forward = [], 0
    for at, (before, after) in enumerate(pairwise(days), 1):
        gap = (after - before).total_seconds()
        # Without years, only a short step is taken to be backwards, over New Year too.
        if NO_YEAR in (before.year, after.year):
            gap = (_days_apart(before, after) + _SHORT_STEP) % 366 - _SHORT_STEP
        back += [at] * (gap < 0)
        forward += gap > 0
    late_entry = back == [len(days) - 1] and len(days) > 2
    return len(back) > 2 * forward and not late_entry


def _days_apart(before: date, after: date) -> int:
    return (after.replace(year=NO_YEAR) - before.replace(year=NO_YEAR)).days


def _with_years(days: list[date | None], first_year: int) -> list[date | None]:
    """Fill in missing years from the row before, adding one when December turns to January."""
    dated: list[date | None] = []
    previous, year = None, first_year
    for day in days:
        if day and day.year == NO_YEAR:
            apart = _days_apart(previous, day) if previous else 0
            previous, year = day, year + (apart < -_HALF_A_YEAR) - (apart > 366 - _SHORT_STEP // 2)
            try:
                day = day.replace(year=year)
            except ValueError:
                day = None
        elif day:
            previous, year = day, day.year
        dated.append(day)
    return dated


def _moment(
    calendar: Calendar, validate: Callable[[date], None], text: str, day: date | None, time: str
) -> datetime | BadRow:
    if not day:
        return BadRow(_("There is no such date as %(date)s.") % {"date": quoted(text)})
    try:
        moment = calendar.at(day, date_spellings.time_of(time) or MIDNIGHT)
        validate(moment.date())
        return moment
    except date_spellings.UnknownZone as zone:
        message = _("The time zone %(zone)s is unknown, or has several meanings. Write its offset.")
        return BadRow(message % {"zone": zone})
    except ValidationError as error:
        return BadRow(labelled(quoted(text), error.messages[0]))
    except (ValueError, OverflowError):
        return BadRow(_("There is no such time as %(time)s.") % {"time": quoted(text)})


def _filled(
    found: list[Moment], lines: list[int], day: date | None, calendar: Calendar, notes: list[str]
) -> list[Moment]:
    """Give blanks the date that was given, or else the nearest one, even if that is bad."""
    undated = [line for line, moment in zip(lines, found, strict=True) if not moment]
    if not undated:
        return found
    if day:
        given = _moment(calendar, clock.validate_day, str(day), day, "")
        if isinstance(given, BadRow):
            raise Unanswered(Question("date", str(given), typed="date"))
        note = _("New games on lines with no date are dated %(date)s: %(lines)s.")
        notes.append(note % {"date": written(day), "lines": listed(undated)})
        return [moment or given for moment in found]
    dated = ((line, moment) for line, moment in zip(lines, found, strict=True) if moment)
    source, latest = next(dated, (0, None))
    if not latest:
        return found
    note = _("Lines with no date take that of the nearest dated line: %(lines)s.")
    notes.append(note % {"lines": listed(undated)})
    filled: list[Moment] = []
    for line, moment in zip(lines, found, strict=True):
        if moment:
            source, latest = line, moment
        elif isinstance(latest, BadRow):
            message = _("It takes its date from line %(line)s, which is bad.")
            moment = BadRow(message % {"line": source})
        filled.append(moment or latest)
    return filled
