"""Phones that are signed in as a player. A player with one has joined, and their name is taken."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ladder.models import Player
from ladder.storage.tickets import Ticket, Tickets
from ladder.storage.transactions import write_if_free

COOKIE = "player_device"
# The longest that browsers keep a cookie. Use starts it afresh.
LIFETIME = timedelta(days=400)
_RENEWED_AFTER = timedelta(days=7)
_DEVICES = Tickets("device")


def _device(request: HttpRequest) -> Ticket | None:
    token = request.COOKIES.get(COOKIE)
    return _DEVICES.get(token) if token else None


def player_of(request: HttpRequest) -> Player | None:
    """Return who the phone is signed in as, reading it afresh."""
    device = _device(request)
    return Player.objects.filter(pk=device.data["player"]).first() if device else None


def exists(token: str) -> bool:
    return bool(_DEVICES.get(token))


def add(token: str, player: Player) -> None:
    _DEVICES.put(token, {"player": player.pk}, LIFETIME)


def set_cookie(request: HttpRequest, response: HttpResponse, token: str) -> None:
    response.set_cookie(
        COOKIE, token, LIFETIME, secure=request.is_secure(), httponly=True, samesite="Lax"
    )


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """Keep a phone that is in use signed in."""
    device = None if COOKIE in response.cookies else _device(request)
    if not device or device.expires > timezone.now() + LIFETIME - _RENEWED_AFTER:
        return
    if write_if_free(lambda: _DEVICES.extend(device.key, LIFETIME)):
        set_cookie(request, response, request.COOKIES[COOKIE])


def sign_out(request: HttpRequest) -> None:
    _DEVICES.discard([_DEVICES.key(request.COOKIES.get(COOKIE, ""))])


def sign_out_everywhere(player_ids: Collection[int]) -> None:
    _DEVICES.discard(one.key for one in _DEVICES.all() if one.data["player"] in player_ids)


def counts() -> Counter[int]:
    """Return how many phones each player has signed in."""
    return Counter(device.data["player"] for device in _DEVICES.all())
