"""Reading settings from the environment and `ladder.env`. A bad value is refused by its name."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from ladder.config import env_file, per_game, sports
from ladder.config.variables import VARIABLES
from ratings.rules import SETTINGS, Rules
from ratings.settings import number
from ratings.systems import SYSTEMS

Value = TypeVar("Value")

PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
HOST_MARKERS = (
    "DYNO",
    "RENDER",
    "RAILWAY_ENVIRONMENT_ID",
    "RAILWAY_VOLUME_MOUNT_PATH",
    "FLY_APP_NAME",
)
SHORTEST_API_TOKEN = 24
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


def refuse(name: str, wanted: str) -> ImproperlyConfigured:
    place = f" in {env_file.path_in(data_dir())}" if source(name) == "file" else ""
    if VARIABLES[name].secret:
        return ImproperlyConfigured(f"{name}{place} must be {wanted}.")
    example = f"For example: {name}={VARIABLES[name].example}"
    return ImproperlyConfigured(f"{name}{place} must be {wanted}, not “{text(name)}”. {example}")


def read(name: str, reader: Callable[[str], Value]) -> Value:
    """Read a variable with a function whose ValueError says what is wanted."""
    try:
        return reader(text(name))
    except ValueError as wanted:
        raise refuse(name, str(wanted)) from None


def whole_number(name: str, low: int, high: int) -> int:
    return int(read(name, number(low, high, whole=True)))


def switch(name: str) -> bool:
    if text(name).lower() not in ("false", "true", "0", "1"):
        raise refuse(name, "true or false")
    return text(name).lower() in ("true", "1")


def by_game(name: str, options: Sequence[str], wanted: str) -> str:
    """Return a setting that can differ by game, once each of its values is known to be good."""
    if not set(per_game.parse(text(name)).values()) <= set(options):
        raise refuse(name, f"{wanted}, for all games or after a game’s name and a colon")
    return text(name)


def rating_system() -> str:
    return by_game("RATING_SYSTEM", list(SYSTEMS), " or ".join(SYSTEMS))


def challenge_reach() -> str:
    return by_game("CHALLENGE_REACH", list(map(str, range(1001))), "a whole number up to 1000")


def games() -> str:
    read("GAMES", sports.games_in)
    return text("GAMES")


def accent_colour() -> str:
    """Return it as #rrggbb, or "" if there is none."""
    digits = text("ACCENT_COLOUR").lower().removeprefix("#")
    if not re.fullmatch("([0-9a-f]{3}){0,2}", digits):
        raise refuse("ACCENT_COLOUR", "a colour in hex digits")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return f"#{digits}" if digits else ""


def rules() -> Rules:
    return Rules.of(
        **{setting.variable: read(setting.variable, setting.read) for setting in SETTINGS}
    )


def footer_links() -> list[tuple[str, str]]:
    """Return each label with its address. A comma inside an address separates nothing."""
    scheme = "(?:https?://|mailto:)"
    # A label and "=" start a link even with no scheme, so that such a link is refused.
    parts = re.split(rf"[,;](?=[^,;]*?{scheme}|[^,;=&?/]+=)", text("FOOTER_LINKS"))
    links = [re.fullmatch(rf"\s*(\S.*?)[\s=:|]+({scheme}\S+)\s*", part) for part in parts if part]
    if not all(link and not re.search(scheme, link[1]) for link in links):
        raise refuse("FOOTER_LINKS", "labels, each with = and an https:// or mailto: address")
    return [(link[1], link[2]) for link in links if link]


def embed_sites() -> list[str]:
    """Return each as a browser names it in `Origin`. One with no scheme is taken for HTTPS."""
    origins = []
    for site in words("EMBED_SITES"):
        found = re.fullmatch(r"(?:(https?)://)?([a-z0-9.-]+)(:[0-9]{1,5})?/?", site.lower())
        if not found:
            raise refuse("EMBED_SITES", "sites’ addresses, with no path or *")
        scheme, host, port = found[1] or "https", found[2], found[3] or ""
        is_usual_port = (scheme, port) in (("https", ":443"), ("http", ":80"))
        origins.append(f"{scheme}://{host}{'' if is_usual_port else port}")
    return origins


def api_token() -> str:
    token = text("API_TOKEN")
    if token and not re.fullmatch(f"[!-~]{{{SHORTEST_API_TOKEN},}}", token):
        raise refuse("API_TOKEN", f"{SHORTEST_API_TOKEN} or more ASCII characters, with no space")
    return token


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


def language(codes: Sequence[str]) -> str:
    """Return the code that LANGUAGE begins with. Linux sets that too, as in "de_DE:en"."""
    by_language = {code.partition("-")[0]: code for code in codes}
    asked = [re.split("[-_.]", locale)[0] for locale in text("LANGUAGE").lower().split(":")]
    known = [by_language[language] for language in asked if language in by_language]
    # A desktop's own setting of another language must not stop the site.
    if not known and not (
        source("LANGUAGE") == "environment" and re.search("[_:]|^C$", text("LANGUAGE"))
    ):
        raise refuse("LANGUAGE", " or ".join(by_language))
    return next(iter(known), codes[0])


def time_zone() -> str:
    try:
        return ZoneInfo(text("TIME_ZONE") or get_localzone_name() or "UTC").key
    except (KeyError, ValueError, OSError):
        raise refuse("TIME_ZONE", "the name of a zone") from None


def created(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LADDER_DATA_DIR is not usable: {error}") from None
    return folder
