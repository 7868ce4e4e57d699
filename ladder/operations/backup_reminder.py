"""Knowing when the club's edits have gone too long without a backup that someone took away."""

from datetime import datetime, timedelta

from django.utils import timezone

from ladder.storage import transactions
from ladder.trail.models import Edit

PATIENCE = timedelta(days=30)


def note_backup(last_edit: int) -> None:
    """Note that a backup holds this edit and all before it. A busy or full database won't mind."""
    transactions.write_if_free(lambda: Edit.objects.filter(id=last_edit).update(backed_up=True))


def overdue_since() -> datetime | None:
    """Return the time of the oldest edit that is in no backup, if that is over a month ago."""
    oldest = Edit.objects.in_no_backup().values_list("at", flat=True).last()
    return oldest if oldest and oldest < timezone.now() - PATIENCE else None
