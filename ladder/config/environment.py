"""Reading settings from the environment. A bad value is refused by its variable's name."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha512
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from tzlocal import get_localzone_name

from ladder.nostr.signing import Authority
from ratings.rules import Rules

Number = TypeVar("Number", int, float)

# Readers beside a writer; a commit that survives a power cut; no anonymised name left in the file.
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
RULE_VARIABLES = {
    "k": "ELO_K",
    "grace_days": "DECAY_GRACE_DAYS",
    "decay_rate": "DECAY_RATE",
    "gate": "GATE_OPPONENTS",
    "tau": "GLICKO2_TAU",
}
VARIABLES = (
    *("LADDER_DATA_DIR", "DATABASE_URL", "SECRET_KEY", "ALLOWED_HOSTS", "TIME_ZONE", "CLUB_NAME"),
    *("RATING_SYSTEM", *RULE_VARIABLES.values()),
    *("NOSTR_SECRET_KEY", "NOSTR_RELAYS", "CLUB_PASSCODE", "SEARCH_ENGINES", "LADDER_VOLUME"),
    *("PORT", "WEB_CONCURRENCY", "BEHIND_PROXY", "CLIENT_IP_HEADER"),
)
HOST_MARKERS = (
    "DYNO",
    "RENDER",
    "RAILWAY_ENVIRONMENT_ID",
    "RAILWAY_VOLUME_MOUNT_PATH",
    "FLY_APP_NAME",
)
SHORTEST_SECRET = 32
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
    def rule(name: str, low: float, high: float) -> Any:
        return number(RULE_VARIABLES[name], getattr(Rules, name), low, high)

    return Rules(
        k=rule("k", 1, 400),
        grace_days=rule("grace_days", 0, 3650),
        decay_rate=rule("decay_rate", 0, 1),
        gate=rule("gate", 0, 100),
        tau=rule("tau", 0.1, 2),
    )


def nostr_authority() -> Authority | None:
    try:
        return Authority(text("NOSTR_SECRET_KEY")) if text("NOSTR_SECRET_KEY") else None
    except ValueError:
        raise ImproperlyConfigured("NOSTR_SECRET_KEY must be an nsec or 64 hex digits.") from None


def nostr_relays() -> list[str]:
    if not all(url.startswith(RELAY_SCHEMES) for url in words("NOSTR_RELAYS")):
        raise refuse("NOSTR_RELAYS", "addresses that start with wss:// or ws://")
    return words("NOSTR_RELAYS")


def domains() -> list[str]:
    if any(re.search(r"/|:\d+$", name) for name in words("ALLOWED_HOSTS")):
        raise refuse("ALLOWED_HOSTS", "bare names such as ladder.example.org")
    return words("ALLOWED_HOSTS")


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


def secret_key(folder: Path) -> str:
    if given := text("SECRET_KEY"):
        # Render's 256 random bits come as 44 characters, which Django's check calls too few.
        return sha512(given.encode()).hexdigest() if SHORTEST_SECRET <= len(given) < 50 else given
    # Made on first use, so that commands which sign nothing can run on a read-only disk.
    return lazy(_generated_secret, str)(folder)


@cache
def _generated_secret(folder: Path) -> str:
    path = created(folder) / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path, wait_seconds: int) -> dict[str, Any]:
    url = text("DATABASE_URL")
    config: dict[str, Any]
    if not url:
        name = str(folder / "ladder.sqlite3")
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": name}
    elif url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        try:
            config = environ.Env.db_url_config(url)
        except ValueError:
            config = {}
        file = Path(config.get("NAME", ""))
        if not file.name or (
            url.startswith("sqlite") and not (file.suffix and file.parent.is_dir())
        ):
            raise ImproperlyConfigured(
                "DATABASE_URL must be like postgres://user:password@host/name, or name a SQLite "
                "file such as sqlite:////data/ladder.sqlite3 in a folder that exists."
            )
    else:
        # The value holds a password, so it is not repeated.
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite:///.")
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = {
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in _SQLITE_PRAGMAS),
            # Writers queue at BEGIN; one that upgraded a read lock would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": wait_seconds,
        }
    else:
        config["OPTIONS"] = {"connect_timeout": 10} | config.get("OPTIONS", {})
    return config | {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }
