"""Reading settings from the environment and `ladder.env`. A bad value is refused by its name."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from ladder.config import env_file, readers
from ladder.config.variables import CLUB_VARIABLES, VARIABLES

PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
HOST_MARKERS = (
    "DYNO",
    "RENDER",
    "RAILWAY_ENVIRONMENT_ID",
    "RAILWAY_VOLUME_MOUNT_PATH",
    "FLY_APP_NAME",
)
RELAY_SCHEMES = ("wss://", "ws://")


def _in_environment(name: str) -> str:
    return os.environ.get(name, "").strip()


def volume() -> Path | None:
    path = _in_environment("LADDER_VOLUME") or _in_environment("RAILWAY_VOLUME_MOUNT_PATH")
    return Path(path).resolve() if path else None


def data_dir() -> Path:
    home = PACKAGE.parent / "data" if IN_CHECKOUT else user_data_path("ladder", appauthor=False)
    return Path(_in_environment("LADDER_DATA_DIR") or volume() or home).expanduser().resolve()


@cache
def _file() -> dict[str, str]:
    """It is read once, so that the Settings page shows what the site is running on."""
    return env_file.read(data_dir())


def text(name: str, default: str = "") -> str:
    own_default = VARIABLES[name].default if name in VARIABLES else ""
    return _in_environment(name) or _file().get(name) or default or own_default


def source(name: str) -> str:
    """Return "environment", "file" or "default"."""
    return "environment" if _in_environment(name) else "file" if _file().get(name) else "default"


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def refuse(name: str, wanted: object) -> ImproperlyConfigured:
    place = f" in {env_file.path_in(data_dir())}" if source(name) == "file" else ""
    return ImproperlyConfigured(VARIABLES[name].refusal(text(name), wanted, place))


def read(name: str) -> Any:
    try:
        return VARIABLES[name].value_of(text(name))
    except ValueError as wanted:
        raise refuse(name, wanted) from None


def fixed_settings() -> dict[str, str]:
    """Return the club's settings that are given here, as texts that are known to be good."""
    fixed = {}
    for name in CLUB_VARIABLES:
        if source(name) == "default":
            continue
        try:
            read(name)
            fixed[name] = text(name)
        except ImproperlyConfigured:
            if not _is_a_desktops_language(name):
                raise
    return fixed


def _is_a_desktops_language(name: str) -> bool:
    """Linux sets LANGUAGE too, and one that we lack must not stop the site."""
    return name == "LANGUAGE" and bool(re.search("[_:]|^C$", _in_environment(name)))


def nostr_relays() -> list[str]:
    if not all(url.startswith(RELAY_SCHEMES) for url in words("NOSTR_RELAYS")):
        raise refuse("NOSTR_RELAYS", "addresses that start with wss:// or ws://")
    return words("NOSTR_RELAYS")


def domains() -> list[str]:
    if any(re.search(r"/|:\d+$", name) for name in words("ALLOWED_HOSTS")):
        raise refuse("ALLOWED_HOSTS", "bare names")
    return [*words("ALLOWED_HOSTS"), *filter(None, [urlsplit(site_url()).hostname])]


def site_url() -> str:
    address = text("SITE_URL").rstrip("/")
    if address and not re.fullmatch(r"https?://[^/?#@\s]+", address):
        raise refuse("SITE_URL", "an address with no path")
    return address


def time_zone() -> str:
    """Return the zone that holds until the club chooses one."""
    try:
        return readers.time_zone(text("TIME_ZONE") or get_localzone_name() or "UTC")
    except (KeyError, ValueError, OSError):
        raise refuse("TIME_ZONE", "the name of a zone") from None


def created(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LADDER_DATA_DIR is not usable: {error}") from None
    return folder
