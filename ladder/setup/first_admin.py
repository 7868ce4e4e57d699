"""The link that creates the first account. Having any account voids every such link."""

from datetime import timedelta
from secrets import token_hex

from django.contrib.auth.models import User
from django.urls import reverse

from ladder.storage.tickets import Tickets

_LINKS = Tickets("setup")
_LIFETIME = timedelta(weeks=2)


def is_needed() -> bool:
    return not User.objects.exists()


def path() -> str | None:
    if not is_needed():
        return None
    token = token_hex(16)
    _LINKS.put(token, {"valid": True}, _LIFETIME)
    return reverse("setup", args=[token])


def accepts(token: str) -> bool:
    return bool(_LINKS.get(token)) and is_needed()


def void_links() -> None:
    _LINKS.clear()
