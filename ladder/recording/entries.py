"""An account's latest entry, which its receipt shows and which a scorekeeper may undo."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils import timezone

from ladder.models import Match, Player, sources
from ladder.models.records import Result
from ladder.storage.tickets import Tickets
from ladder.trail.states import version_of

# About as long as a club night. A receipt, a chosen day and an open form last this long.
A_NIGHT = timedelta(hours=6)
JUST_NOW = timedelta(minutes=10)
_UNDONE_WITHIN = timedelta(days=7)
_LATEST = Tickets("entry")


class Entry(NamedTuple):
    edit_id: int
    result_id: int
    # The players who were added with it.
    newcomer_ids: list[int]
    # Of the result and those players, as they were entered.
    versions: list[str]

    @property
    def is_edited(self) -> bool:
        """Whether someone has changed the result, or a player who came with it."""
        rows: list[Match | Player] = [
            *Match.objects.filter(pk=self.result_id),
            *Player.objects.filter(pk__in=self.newcomer_ids),
        ]
        return any(version_of(row) not in self.versions for row in rows)


def note_latest(author: User, entry: Entry) -> None:
    _LATEST.put(sources.of_account(author), entry._asdict(), _UNDONE_WITHIN)


def latest(author: User) -> Entry | None:
    ticket = _LATEST.get(sources.of_account(author))
    return Entry(**ticket.data) if ticket else None


def repeated_by(result: Result, author: User) -> Match | None:
    """Return the stored result that may be this same game.

    It is a player's report of that day, or an entry made just now: another account's, or the
    author's own latest, whose reply may have been lost.
    """
    own = latest(author)
    that_day = Match.objects.filter(played_on=result.day, game=result.game)
    for match in that_day.exclude(entered_by=sources.SHEET).order_by("-id"):
        recent = timezone.now() - match.entered_at <= JUST_NOW
        if Result.of(match).pairing != result.pairing:
            continue
        if not (recent or sources.player_id(match.entered_by)):
            continue
        # Nobody gives two scores for one game, though two people may.
        rescored = result.score and match.score and result.score != match.score
        is_latest = own and own.result_id == match.pk
        if match.entered_by != sources.of_account(author) or (is_latest and not rescored):
            return match
    return None
