"""Working state that expires, such as a join link. It is kept in Django's table of sessions.

Every process sees it, and it outlasts a restart. It is in no backup, so a restore revives none.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ladder.storage.statements import built_once
from ladder.storage.transactions import once_per_snapshot

_COLUMNS = ("session_key", "session_data", "expire_date")


class Ticket(NamedTuple):
    key: str
    data: dict[str, Any]
    expires: datetime


@dataclass(frozen=True)
class Tickets:
    """One kind of ticket. `kind` has up to seven letters."""

    kind: str

    def key(self, name: str) -> str:
        """Return the row's key. It is a hash, so that nobody can send it as a session cookie."""
        return f"{self.kind}-{salted_hmac(self.kind, name, algorithm='sha256').hexdigest()[:32]}"

    def get(self, name: str) -> Ticket | None:
        rows = Session.objects.filter(pk=self.key(name)).values_list(*_COLUMNS)
        return next(iter(_live(rows)), None)

    @once_per_snapshot
    def all(self) -> list[Ticket]:
        """The first to expire comes first."""
        return _live(_rows_of(self))

    def put(self, name: str, data: dict[str, Any], lifetime: timedelta) -> None:
        clear_expired()
        Session(self.key(name), SessionStore().encode(data), timezone.now() + lifetime).save()

    def discard(self, keys: Iterable[str]) -> None:
        self._rows().filter(pk__in=list(keys)).delete()

    def clear(self) -> None:
        self._rows().delete()

    def _rows(self) -> QuerySet[Session]:
        # SQLite's index serves the range, and not the prefix.
        beyond = self.kind[:-1] + chr(ord(self.kind[-1]) + 1)
        near = Session.objects.filter(session_key__range=(self.kind, beyond))
        return near.filter(session_key__startswith=f"{self.kind}-")


@built_once
def _rows_of(tickets: Tickets) -> QuerySet[Session, Any]:
    return tickets._rows().order_by("expire_date").values_list(*_COLUMNS)


def _live(rows: Iterable[tuple[str, str, datetime]]) -> list[Ticket]:
    now, tickets = timezone.now(), []
    for key, signed, expires in rows:
        expires = expires if timezone.is_aware(expires) else expires.replace(tzinfo=UTC)
        # One that was signed with an earlier SECRET_KEY decodes to nothing.
        if expires > now and (data := SessionStore().decode(signed)):
            tickets.append(Ticket(key, data, expires))
    return tickets


# The links that sign a phone in, and the replies to saved forms. Both can concern a player.
INVITATIONS, REPLIES = Tickets("invite"), Tickets("reply")


def clear_expired() -> None:
    """Delete the tickets that have expired, and the logins too."""
    SessionStore.clear_expired()


def withdraw_invitations_of(player_ids: Container[int]) -> None:
    INVITATIONS.discard(
        ticket.key for ticket in INVITATIONS.all() if ticket.data["player"] in player_ids
    )


def discard_all() -> None:
    # Django's own keys have no hyphen.
    Session.objects.filter(session_key__contains="-").delete()
