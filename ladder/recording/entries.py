"""An account's recent entries: its latest, and whether a new one repeats a result just entered."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from ladder.models import Match
from ladder.models.records import Result, results_in
from ladder.trail.models import Action, Change, Edit, Kind

# About as long as a club night. A receipt, a chosen day and an open form last this long.
A_NIGHT = timedelta(hours=6)
JUST_NOW = timedelta(minutes=10)


def _entries() -> QuerySet[Change]:
    return Change.objects.filter(kind=Kind.RESULT, edit__action=Action.ADD).select_related("edit")


def latest_entry(author: User) -> Change | None:
    edits = Edit.objects.filter(author=author, action=Action.ADD, changes__kind=Kind.RESULT)
    return _entries().filter(edit=edits.values_list("id", flat=True).first() or 0).first()


def repeated_by(result: Result, author: User) -> Edit | None:
    """Return the entry that may be this same game.

    It is a player's report of that day, or an entry made just now: another account's, or the
    author's own latest, whose reply may have been lost.
    """
    reports = Q(edit__action=Action.REPORT)
    recent = Q(edit__action=Action.ADD, edit__at__gte=timezone.now() - JUST_NOW)
    that_day = Match.objects.filter(played_on=result.day).values("id")
    found = Change.objects.filter(reports | recent, kind=Kind.RESULT, row_id__in=that_day)
    entries = {entry.row_id: entry for entry in found.select_related("edit")}
    latest = latest_entry(author)
    for result_id, other in results_in(Match.objects.filter(id__in=entries).order_by("-id")):
        if (other.game, other.day, other.pairing) != (result.game, result.day, result.pairing):
            continue
        entry = entries[result_id]
        # Nobody gives two scores for one game, though two people may.
        rescored = result.score and other.score and result.score != other.score
        if entry.edit.author_id != author.pk or (entry == latest and not rescored):
            return entry.edit
    return None
