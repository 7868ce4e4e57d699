"""Everything in one file that any database can load: gzipped JSON Lines.

The first line names the format, the migrations that shaped the tables, and the club's settings.
Each table follows as a line that names its fields and counts its rows, then one line a row.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from operator import methodcaller
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from ladder.club import club_settings
from ladder.config.variables import CLUB_VARIABLES
from ladder.models import Player
from ladder.storage import transactions
from ladder.trail.models import Change, Kind

FORMAT, VERSION = "ladder-backup", 3
# In an order in which each table needs only those before it.
TABLES = {
    "groups": "auth.Group",
    "group_permissions": "auth.Group_permissions",
    "accounts": "auth.User",
    "account_groups": "auth.User_groups",
    "account_permissions": "auth.User_user_permissions",
    "players": "ladder.Player",
    "results": "ladder.Match",
    "edits": "trail.Edit",
    "changes": "trail.Change",
}
# The first two formats don't name their migrations.
_MIGRATIONS_OF_FORMAT = {
    1: {"ladder": "0001_initial", "trail": "0001_initial"},
    2: {"ladder": "0007_index_walkovers", "trail": "0005_players_as_authors"},
}
# This field says that an edit is in a backup, which goes without saying inside one.
_BACKED_UP = "backed_up"
DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, StopIteration)


class NotRestored(Exception):
    pass


class WouldBeOpen(NotRestored):
    """The backup's club had a passcode, and this site has none."""


def holds_a_club() -> bool:
    """Settings alone are no club, so that a site can be given its passcode before a restore."""
    happenings = Change.objects.exclude(kind=Kind.SETTING)
    return User.objects.exists() or Player.objects.exists() or happenings.exists()


def permission_names() -> dict[int, str]:
    """Return each permission's name by id. Backups hold names, since ids differ by database."""
    rows = Permission.objects.values_list("id", "content_type__app_label", "codename")
    return {row_id: f"{app}.{codename}" for row_id, app, codename in rows}


def _about_settings() -> dict[str, Any]:
    """Say what is in force, since the trail lacks whatever the environment fixes."""
    club = club_settings.load()
    texts = {
        name: club.text(name) or variable.default
        for name, variable in CLUB_VARIABLES.items()
        if not variable.secret
    }
    return {
        "settings": texts | {"TIME_ZONE": club.time_zone},
        "had_passcode": bool(club.passcode),
        "secrets_left_out": [name for name in club.only_fixed() if CLUB_VARIABLES[name].secret],
    }


@cache
def latest_migrations() -> dict[str, str]:
    graph = MigrationLoader(None).graph
    return dict(leaf for app in ("ladder", "trail") for leaf in graph.leaf_nodes(app))


def secret_mark() -> str:
    """Return a short hash that tells whether phones were signed in under this site's secret."""
    # Only then, since using the secret may have to make it, on a disk that is read-only.
    if not Player.objects.exclude(phones=[]).exists():
        return ""
    return salted_hmac("backup", "phones", algorithm="sha256").hexdigest()[:8]


def write(file: IO[bytes]) -> dict[str, int]:
    """Write a backup, and return the number of rows in each table."""
    encode = json.JSONEncoder(default=methodcaller("isoformat"), separators=(",", ":")).encode
    packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file)
    counts = {}
    with io.TextIOWrapper(packed, "utf-8") as text, transactions.snapshot():
        header = {
            "format": FORMAT,
            "version": VERSION,
            "migrations": latest_migrations(),
            **_about_settings(),
            "phones_under": secret_mark(),
        }
        print(encode(header), file=text)
        permissions = permission_names()
        for table, label in TABLES.items():
            model = apps.get_model(label)
            fields = [
                field.name for field in model._meta.concrete_fields if field.name != _BACKED_UP
            ]
            rows = model._default_manager.order_by("pk").values_list(*fields)
            counts[table] = rows.count()
            print(encode({"table": table, "fields": fields, "rows": counts[table]}), file=text)
            for row in rows.iterator():
                named = (*row[:-1], permissions[row[-1]]) if fields[-1] == "permission" else row
                print(encode(named), file=text)
    return counts


def check(file: IO[bytes]) -> dict[str, Any]:
    """Return the header, after reading to the end, where gzip keeps its checksum."""
    if file.read(6) == b"SQLite":
        raise NotRestored("The file is a SQLite database. Copy it to ladder.sqlite3 instead.")
    file.seek(0)
    try:
        with gzip.open(file) as lines:
            header = json.loads(lines.readline(1_000_000))
            known = header["format"] == FORMAT and header["version"] >= 1
            while lines.read(1 << 20):
                pass
    except DAMAGE:
        known = False
    if not known:
        raise NotRestored("The file is damaged, or is not a Ladder backup.")
    if header["version"] > VERSION:
        raise NotRestored(f"The file is of format {header['version']}. Upgrade Ladder to read it.")
    file.seek(0)
    return {"migrations": _MIGRATIONS_OF_FORMAT.get(header["version"]), **header}


def hold_the_same_club(one: Path, other: Path) -> bool:
    """Compare two backups. A mere login is no change, and a damaged file equals nothing."""

    def lines(path: Path) -> Iterator[Any]:
        with gzip.open(path) as file:
            fields: list[str] = []
            for line in file:
                if line.startswith(b"{"):
                    fields = json.loads(line).get("fields", [])
                elif "last_login" in fields:
                    yield dict(zip(fields, json.loads(line), strict=True), last_login=None)
                    continue
                yield line

    try:
        return all(a == b for a, b in zip_longest(lines(one), lines(other)))
    except DAMAGE:
        return False


def summary(counts: dict[str, int]) -> str:
    return ", ".join(
        f"{counts[table]} {table}" for table in ("results", "players", "edits", "accounts")
    )
