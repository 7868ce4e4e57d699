"""How far each chat has got through the trail. Every instance shares it, and no backup has it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import timedelta

from django.utils import timezone

from ladder.storage.tickets import Tickets
from ladder.storage.transactions import write_transaction
from ladder.trail.models import Edit

_MARKS = Tickets("mark")
_LIFETIME = timedelta(days=3650)


@dataclass
class Mark:
    # The last edit that has been put into words.
    edit_id: int
    # Those words, in posts that are still to be sent.
    outbox: list[str] = field(default_factory=list)
    # Posts that are about no edit, each with the edit that it follows.
    extras: list[tuple[int, str]] = field(default_factory=list)
    # Nothing is sent before this time: the chat is in trouble, or an instance is sending to it.
    not_before: float = 0
    is_sending: bool = False
    # Of the first post in the outbox: how often it has failed, since when, and how.
    tries: int = 0
    failing_since: float = 0
    failure: str = ""
    # The posts given up on since an admin last looked, with the last one's time and cause.
    lost: int = 0
    lost_at: float = 0
    lost_because: str = ""

    def finish_post(self) -> None:
        del self.outbox[:1]
        self.is_sending, self.not_before, self.tries, self.failure = False, 0, 0, ""

    def note_loss(self, cause: str) -> None:
        self.lost, self.lost_at = self.lost + 1, timezone.now().timestamp()
        self.lost_because = cause


def of(address: str) -> Mark | None:
    ticket = _MARKS.get(address)
    return Mark(**ticket.data) if ticket else None


@contextmanager
def changing(address: str, start: int | None = None) -> Iterator[Mark]:
    """Give a chat's mark under the write lock. A new one is at `start`, or else at now."""
    with write_transaction():
        stored = of(address)
        mark = stored or Mark(Edit.objects.newest_id() if start is None else start)
        before = stored and asdict(stored)
        yield mark
        if asdict(mark) != before:
            _MARKS.put(address, asdict(mark), _LIFETIME)
