"""Where the site is running, and what that place requires of its settings."""

import socket
from pathlib import Path
from typing import Any, NamedTuple

import ifaddr
from django.core.exceptions import ImproperlyConfigured

from ladder.config import environment
from ladder.config.environment import text
from ladder.config.secret_key import SHORTEST_SECRET

FORWARDED_FOR = "X-Forwarded-For"


class Host(NamedTuple):
    """A place where a proxy stands before the site and speaks HTTPS for it."""

    name: str
    domains: list[str]
    client_header: str
    wipes_disk: bool = True


def detect() -> Host | None:
    if text("RENDER"):
        return Host("Render", [text("RENDER_EXTERNAL_HOSTNAME")], "CF-Connecting-IP")
    if text("RAILWAY_ENVIRONMENT_ID"):
        return Host("Railway", [text("RAILWAY_PUBLIC_DOMAIN")], "X-Real-IP")
    if text("FLY_APP_NAME"):
        return Host("Fly", [f"{text('FLY_APP_NAME')}.fly.dev"], "Fly-Client-IP")
    if text("DYNO"):
        # Heroku doesn't give the app's name, but routes only the app's own names to it.
        return Host("Heroku or Dokku", [".herokuapp.com"], FORWARDED_FOR)
    if environment.read("BEHIND_PROXY"):
        return Host("a proxy", [], FORWARDED_FOR, wipes_disk=False)
    return None


def site_url(host: Host | None, domains: list[str]) -> str:
    """Return the site's address on a host, if one of its names is known in full."""
    named = [name for name in domains if name[0] not in ".*"]
    return f"https://{named[0]}" if host and named else ""


def require_settings(host: Host | None, database: dict[str, Any]) -> None:
    """Say all that is missing at once: each try costs a volunteer a deploy."""
    require_a_named_folder(host, database)
    if not (host and host.wipes_disk):
        return
    missing = []
    disk = environment.volume()
    on_volume = disk and disk.is_dir() and Path(database["NAME"]).resolve().is_relative_to(disk)
    if database["ENGINE"].endswith("sqlite3") and not on_volume:
        missing.append(
            "Set DATABASE_URL to a PostgreSQL database. The disk is wiped at each deploy, and "
            "SQLite would lose every result, unless it lies on a volume that LADDER_VOLUME names."
        )
    if len(text("SECRET_KEY")) < SHORTEST_SECRET:
        missing.append(f"Set SECRET_KEY to {SHORTEST_SECRET} or more random characters.")
    if missing:
        raise ImproperlyConfigured("\n".join([f"On {host.name}:", *missing]))


def require_a_named_folder(host: Host | None, database: dict[str, Any]) -> None:
    """Behind a proxy, the host may wipe its disk too. Only the owner knows which folder lasts."""
    if not host or host.wipes_disk:
        return
    file = Path(database["NAME"])
    if not database["ENGINE"].endswith("sqlite3") or file.exists():
        return
    if text("DATABASE_URL"):
        named = file.is_absolute()
    else:
        named = bool(text("LADDER_DATA_DIR") or environment.volume())
    if not named:
        raise ImproperlyConfigured(
            f"BEHIND_PROXY is set, and there is no database at {file}. A host may wipe that "
            "folder at each deploy, and every result with it. Set LADDER_DATA_DIR to a folder "
            "that lasts, or DATABASE_URL to a PostgreSQL database or a SQLite file's full path."
        )


def local_addresses() -> list[str]:
    """This machine's own addresses on its networks."""
    found = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [ip for ip in found if isinstance(ip, str) and not ip.startswith("127.")]


def local_names() -> list[str]:
    name = socket.gethostname()
    return [*local_addresses(), name, f"{name}.local"]
