"""The club's days and times.

A *moment* is a time as the club's clock showed it: a datetime with a fixed offset. Its date is the
club's day, whatever its zone becomes later. A result with no time of day has its day's midnight.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_zone
from functools import cache

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

# Anything earlier is a slip of the keyboard, and years near 1 overflow date arithmetic.
EARLIEST_YEAR = 1800
MIDNIGHT = time()
# By how much one zone's date can be ahead of another's.
WIDEST_ZONE_GAP = timedelta(days=2)


def today() -> date:
    return timezone.localdate()


def now() -> datetime:
    """Return the present moment to the second, which is what a form can show and give back."""
    return local(timezone.now().replace(microsecond=0))


def is_timed(moment: datetime) -> bool:
    return moment.time() != MIDNIGHT


@cache
def _zone(utc_offset: int) -> fixed_zone:
    return fixed_zone(timedelta(seconds=utc_offset))


def offset_of(moment: datetime) -> int:
    """Return the seconds by which the moment's clock is ahead of UTC."""
    offset = moment.utcoffset()
    return int(offset.total_seconds()) if offset else 0


def at_offset(instant: datetime, utc_offset: int) -> datetime:
    return instant.astimezone(_zone(utc_offset))


def at(day: date, time_of_day: time = MIDNIGHT, zone: tzinfo | None = None) -> datetime:
    """Return the moment at which the club's clock shows this day and time."""
    zoned = datetime.combine(day, time_of_day, zone or timezone.get_current_timezone())
    return zoned.replace(tzinfo=_zone(offset_of(zoned)), fold=0)


def local(instant: datetime, zone: tzinfo | None = None) -> datetime:
    """Return the instant as a moment in the club's zone."""
    zoned = instant.astimezone(zone or timezone.get_current_timezone())
    # Where summer time skips midnight, the day's first instant still stands for the whole day.
    if zoned.time() == time(1) and at(zoned.date()) == instant:
        return at(zoned.date())
    return at_offset(instant, offset_of(zoned))


@dataclass(frozen=True)
class Calendar:
    """Reads times for new results. A day keeps the clock that its results were recorded by.

    Without that, a result added after a change of zone would land out of order in its day.
    """

    # The days that were recorded in another zone, each with its results' offsets.
    offsets: Mapping[date, Sequence[int]] = field(default_factory=dict)
    # Looking it up for each of many results would be slow.
    zone: tzinfo = field(default_factory=timezone.get_current_timezone)

    def at(self, day: date, time_of_day: time = MIDNIGHT) -> datetime:
        recorded = self.offsets.get(day, ())
        if time_of_day.tzinfo:
            given = datetime.combine(day, time_of_day)
            return given if recorded and offset_of(given) in recorded else local(given, self.zone)
        if recorded:
            return datetime.combine(day, time_of_day, _zone(recorded[0]))
        return at(day, time_of_day, self.zone)


def validate_day(day: date) -> None:
    if day.year < EARLIEST_YEAR:
        raise ValidationError(_("This date is before %(year)s.") % {"year": EARLIEST_YEAR})
    if day > today():
        raise ValidationError(_("This date is in the future."))


def validate_played_at(instant: datetime) -> None:
    # Converting a date near year 1 or 9999 would overflow.
    convertible = EARLIEST_YEAR <= instant.year <= today().year + 1
    validate_day(timezone.localdate(instant) if convertible else instant.date())


def same_time(one: datetime, other: datetime) -> bool:
    """Whether they agree as far as both go: a sheet may hide the seconds, or the whole time."""
    if one == other and is_timed(one):
        return True
    if one.date() != other.date():
        return False
    if not (is_timed(one) and is_timed(other)):
        return True
    apart = abs(one.replace(tzinfo=None) - other.replace(tzinfo=None)).total_seconds()
    return apart < (2 if one.second and other.second else 60)
