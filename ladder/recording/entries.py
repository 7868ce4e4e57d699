"""A person's latest entry, which its receipt shows and which they may undo."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from ladder.models import Match, Player
from ladder.recording.results import Submission
from ladder.recording.submitters import Submitter
from ladder.storage.tickets import Tickets
from ladder.trail.states import version_of

# About as long as a club night. A receipt, a chosen day and an open form last this long.
A_NIGHT = timedelta(hours=6)
_UNDONE_WITHIN = timedelta(days=7)
_LATEST = Tickets("entry")


class LatestEntry(NamedTuple):
    result_id: int
    # None if the result was only confirmed, so that there is nothing to undo.
    edit_id: int | None
    # The players who were added with it.
    newcomer_ids: list[int]
    # Of the result and those players, as they were entered.
    versions: list[str]
    at: str
    is_new: bool = True
    # Who had confirmed the result by then.
    confirmed_by: Sequence[str] = ()

    @property
    def is_recent(self) -> bool:
        return timezone.now() - datetime.fromisoformat(self.at) < A_NIGHT

    def is_touched(self, match: Match | None) -> bool:
        """Whether someone has confirmed the result, or changed it or a player who came with it."""
        matches = [match] if match else []
        rows: list[Match | Player] = [*matches, *Player.objects.filter(pk__in=self.newcomer_ids)]
        is_changed = any(version_of(row) not in self.versions for row in rows)
        return is_changed or bool(match and {*(match.confirmed_by or ())} - {*self.confirmed_by})


def note_latest(
    author: User | Player, submission: Submission, newcomers: Sequence[Player] = ()
) -> None:
    match = Match.objects.get(pk=submission.result_id)
    entry = LatestEntry(
        submission.result_id,
        submission.edit.pk if submission.edit and submission.may_be_undone else None,
        [player.pk for player in newcomers],
        [version_of(match), *map(version_of, newcomers)],
        timezone.now().isoformat(),
        submission.is_new,
        match.confirmed_by or (),
    )
    _LATEST.put(_source(author), entry._asdict(), _UNDONE_WITHIN)


def latest(author: User | Player) -> LatestEntry | None:
    ticket = _LATEST.get(_source(author))
    return LatestEntry(**ticket.data) if ticket else None


def _source(author: User | Player) -> str:
    return Submitter.person(author).sources[0]
