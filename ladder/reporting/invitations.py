"""Links that sign a phone in: the club's, for many, and a player's own, which works once."""

from datetime import datetime, timedelta
from secrets import token_urlsafe
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from ladder.storage.tickets import INVITATIONS, Ticket

A_WEEK = timedelta(days=7)
# A link that a player makes for their own second device is used on the spot.
AN_HOUR = timedelta(hours=1)


class Invitation(NamedTuple):
    token: str
    player_id: int | None
    expires: datetime
    # The phone that made it. It is blank for an admin's.
    made_on: str

    @classmethod
    def of(cls, ticket: Ticket) -> "Invitation":
        return cls(
            ticket.data["token"],
            ticket.data["player"],
            ticket.expires,
            ticket.data.get("made_on", ""),
        )

    @property
    def path(self) -> str:
        """The token is in the query string, which no log of ours records."""
        return f"{reverse('join')}?key={self.token}"


def find(token: str) -> Invitation | None:
    ticket = INVITATIONS.get(token)
    return Invitation.of(ticket) if ticket else None


def live(player_id: int | None = None) -> list[Invitation]:
    """Return one player's links, or else the club's."""
    invitations = map(Invitation.of, INVITATIONS.all())
    return [invitation for invitation in invitations if invitation.player_id == player_id]


def create(player_id: int | None = None, made_on: str = "") -> None:
    """Make a link, unless one is waiting that has most of that time left."""
    lifetime = AN_HOUR if made_on else A_WEEK
    waiting = (link for link in live(player_id) if link.made_on == made_on)
    if not any(link.expires > timezone.now() + lifetime * 0.9 for link in waiting):
        token = token_urlsafe(18)
        INVITATIONS.put(token, {"token": token, "player": player_id, "made_on": made_on}, lifetime)


def withdraw(token: str) -> None:
    INVITATIONS.discard([INVITATIONS.key(token)])
