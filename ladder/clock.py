"""The club's days, as instants."""

from datetime import UTC, date, datetime, time

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

# Anything earlier is a slip of the keyboard, and years near 1 overflow date arithmetic.
EARLIEST_YEAR = 1800


def today() -> date:
    return timezone.localdate()


def now() -> datetime:
    """To the second, which is what a form can show and give back."""
    return timezone.now().replace(microsecond=0)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone()).astimezone(UTC)


def validate_played_at(moment: datetime) -> None:
    if moment.year < EARLIEST_YEAR:
        raise ValidationError(_("This date is before %(year)s.") % {"year": EARLIEST_YEAR})
    latest = today()
    if moment.year > latest.year + 1 or timezone.localdate(moment) > latest:
        raise ValidationError(_("This date is in the future."))
