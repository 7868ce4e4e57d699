"""The one-time link that creates the first account."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac


def _token() -> str:
    # Derived from the secret, so that every process on every machine knows the same link.
    return salted_hmac("ladder.first_admin", "", algorithm="sha256").hexdigest()[:40]


def path() -> str | None:
    return None if User.objects.exists() else reverse("setup", args=[_token()])


def accepts(token: str) -> bool:
    return constant_time_compare(token, _token()) and not User.objects.exists()
