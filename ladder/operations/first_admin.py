"""The one-time link that creates the first account.

Its token is the key of a session made for the purpose, so it is random, expires, and is known to
every process that shares the database.
"""

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.urls import reverse

_MARK = "first_admin"
_USE = "used_for"
# How long a spent link remembers its use, for a second tap.
_SPENT_SECONDS = 600


def is_needed() -> bool:
    return not User.objects.exists()


def path() -> str | None:
    if not is_needed():
        return None
    ticket = SessionStore()
    ticket[_MARK] = True
    ticket.create()
    return reverse("setup", args=[ticket.session_key])


def accepts(token: str) -> bool:
    return token.isalnum() and _MARK in SessionStore(token) and is_needed()


def note_use(token: str, use: str) -> None:
    """Note what the link was used for. Once there is an account, that voids every link."""
    ticket = SessionStore(token)
    ticket[_USE] = use
    if not is_needed():
        # With no account until now, there is no other session to lose.
        Session.objects.exclude(pk=token).delete()
        del ticket[_MARK]
        ticket.set_expiry(_SPENT_SECONDS)
    ticket.save()


def was_used_for(token: str, use: str) -> bool:
    return token.isalnum() and SessionStore(token).get(_USE) == use
