"""Reading settings from the environment. A bad value is refused by its variable's name."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from ratings.rules import SETTINGS, Rules

Number = TypeVar("Number", int, float)

VARIABLES = (
    *("LADDER_DATA_DIR", "DATABASE_URL", "SECRET_KEY", "ALLOWED_HOSTS", "TIME_ZONE", "CLUB_NAME"),
    *("RATING_SYSTEM", *(one.variable for one in SETTINGS)),
    *("NOSTR_SECRET_KEY", "NOSTR_RELAYS", "CLUB_PASSCODE", "SEARCH_ENGINES", "LADDER_VOLUME"),
    *("PORT", "WEB_CONCURRENCY", "BEHIND_PROXY", "CLIENT_IP_HEADER", "CHAT_URLS", "SITE_URL"),
)
HOST_MARKERS = (
    "DYNO",
    "RENDER",
    "RAILWAY_ENVIRONMENT_ID",
    "RAILWAY_VOLUME_MOUNT_PATH",
    "FLY_APP_NAME",
)
RELAY_SCHEMES = ("wss://", "ws://")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def refuse(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not “{text(name)}”.")


def number(name: str, default: Number, low: Number, high: Number) -> Number:
    parse: Callable[[str], Number] = type(default)
    with suppress(ValueError):
        value = parse(text(name, str(default)))
        if low <= value <= high:
            return value
    kind = "a whole number" if isinstance(default, int) else "a number"
    raise refuse(name, f"{kind} from {low:g} to {high:g}")


def choice(name: str, options: Sequence[str]) -> str:
    """One of the options, in any case. The first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise refuse(name, " or ".join(options))
    return value


def switch(name: str) -> bool:
    return choice(name, ("false", "true", "0", "1")) in ("true", "1")


def rules() -> Rules:
    return Rules.of(**{one.variable: number(*one) for one in SETTINGS})


def nostr_relays() -> list[str]:
    if not all(url.startswith(RELAY_SCHEMES) for url in words("NOSTR_RELAYS")):
        raise refuse("NOSTR_RELAYS", "addresses that start with wss:// or ws://")
    return words("NOSTR_RELAYS")


def domains() -> list[str]:
    if any(re.search(r"/|:\d+$", name) for name in words("ALLOWED_HOSTS")):
        raise refuse("ALLOWED_HOSTS", "bare names such as ladder.example.org")
    return [*words("ALLOWED_HOSTS"), *filter(None, [urlsplit(site_url()).hostname])]


def site_url() -> str:
    address = text("SITE_URL").rstrip("/")
    if address and not re.fullmatch(r"https?://[^/?#@\s]+", address):
        raise refuse("SITE_URL", "an address such as https://ladder.example.org")
    return address


def time_zone() -> str:
    try:
        return ZoneInfo(text("TIME_ZONE") or get_localzone_name() or "UTC").key
    except (KeyError, ValueError, OSError):
        raise refuse("TIME_ZONE", "a zone such as Europe/Berlin") from None


def data_dir(default: Path) -> Path:
    return Path(text("LADDER_DATA_DIR", str(default))).expanduser().resolve()


def created(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LADDER_DATA_DIR is not usable: {error}") from None
    return folder
