"""The one-time link that creates the first account.

Its token is the key of a session made for the purpose, so it is random, expires, and is known to
every process that shares the database.
"""

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.urls import reverse

_MARK = "first_admin"


def path() -> str | None:
    if User.objects.exists():
        return None
    ticket = SessionStore()
    ticket[_MARK] = True
    ticket.create()
    return reverse("setup", args=[ticket.session_key])


def accepts(token: str) -> bool:
    return token.isalnum() and _MARK in SessionStore(token) and not User.objects.exists()


def spend() -> None:
    """Void every link. With no account yet, there is no other session to lose."""
    Session.objects.all().delete()
