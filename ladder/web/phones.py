"""Which player a request comes from. A phone has a secret cookie, and the player has its hash."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from ladder.models import Player
from ladder.storage.transactions import once_per_snapshot

COOKIE = "player_device"
# The longest that browsers keep a cookie. Use starts it afresh.
LIFETIME = timedelta(days=400)


def hashed(token: str) -> str:
    return salted_hmac("device", token, algorithm="sha256").hexdigest()[:32]


def of(request: HttpRequest) -> str:
    """Return the hash of the request's phone, which need not be signed in."""
    return hashed(request.COOKIES.get(COOKIE, ""))


def player_of(request: HttpRequest) -> Player | None:
    """Return who the phone is signed in as."""
    if COOKIE not in request.COOKIES:
        return None
    return _signed_in_on(of(request))


@once_per_snapshot
def _signed_in_on(phone: str) -> Player | None:
    return Player.objects.active().signed_in_on(phone).first()


def set_cookie(request: HttpRequest, response: HttpResponse, token: str) -> None:
    response.set_cookie(
        COOKIE, token, LIFETIME, secure=request.is_secure(), httponly=True, samesite="Lax"
    )


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """Keep a phone that is in use signed in."""
    if token := request.COOKIES.get(COOKIE):
        set_cookie(request, response, token)
