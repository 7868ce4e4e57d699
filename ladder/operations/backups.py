"""Everything in one file that any database can load: gzipped JSON Lines.

The first line names the format and the club's rules. Each table follows as a line that names its
fields and counts its rows, then one line a row. Fields go by name, so a later release fills new
ones with their defaults.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import islice, zip_longest
from operator import methodcaller
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import Group, Permission, User
from django.db import Error, connection, models
from django.db.models import Max

from ladder import clock
from ladder.models import Match, Player
from ladder.models.match import moment_fields
from ladder.operations import backup_reminder
from ladder.storage import bulk, errors, tickets, transactions
from ladder.trail.models import Change, Edit, Kind

FORMAT, VERSION = "ladder-backup", 2
# In an order in which each table needs only those before it.
TABLES: dict[str, type[models.Model]] = {
    "groups": Group,
    "group_permissions": Group.permissions.through,
    "accounts": User,
    "account_groups": User.groups.through,
    "account_permissions": User.user_permissions.through,
    "players": Player,
    "results": Match,
    "edits": Edit,
    "changes": Change,
}
# This field says that an edit is in a backup, which goes without saying inside one.
_BACKED_UP = "backed_up"
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, StopIteration)


class NotRestored(Exception):
    pass


class Restored(NamedTuple):
    counts: dict[str, int]
    # Each setting that differs from the backup's, in a sentence.
    differences: list[str]


def holds_a_club() -> bool:
    return any(model.objects.exists() for model in (User, Player, Edit))


def _permissions() -> dict[int, str]:
    """Return each permission's name by id. Backups hold names, since ids differ by database."""
    rows = Permission.objects.values_list("id", "content_type__app_label", "codename")
    return {row_id: f"{app}.{codename}" for row_id, app, codename in rows}


def _settings() -> dict[str, Any]:
    """Return the settings that decide the boards, by their variables' names. None is a secret."""
    values = settings.RULES.values().items()
    rules = {name: one if isinstance(one, int | float) else str(one) for name, one in values}
    others = ("TIME_ZONE", "RATING_SYSTEM", "CHALLENGE_REACH")
    return {name: getattr(settings, name) for name in others} | rules


def _shown(value: object) -> object:
    return "not set" if value == "" else value


def differences(header: dict[str, Any]) -> list[str]:
    """Return a sentence for each setting that differs from the backup's."""
    if header["version"] == 1:
        return [f"This older backup names no settings. Its days are read in {settings.TIME_ZONE}."]
    then = header["settings"]
    return [
        f"{name} was {_shown(then[name])} when the backup was taken, and is {_shown(now)} here."
        for name, now in _settings().items()
        if then.get(name, now) != now
    ]


def write(file: IO[bytes]) -> dict[str, int]:
    """Write a backup, and return the number of rows in each table."""
    encode = json.JSONEncoder(default=methodcaller("isoformat"), separators=(",", ":")).encode
    packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file)
    counts = {}
    with io.TextIOWrapper(packed, "utf-8") as text, transactions.snapshot():
        print(encode({"format": FORMAT, "version": VERSION, "settings": _settings()}), file=text)
        permissions = _permissions()
        for table, model in TABLES.items():
            fields = [one.name for one in model._meta.concrete_fields if one.name != _BACKED_UP]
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
            header = json.loads(lines.readline(10_000))
            known = header["format"] == FORMAT and header["version"] >= 1
            while lines.read(1 << 20):
                pass
    except _DAMAGE:
        known = False
    if not known:
        raise NotRestored("The file is damaged, or is not a Ladder backup.")
    if header["version"] > VERSION:
        raise NotRestored(f"The file is of format {header['version']}. Upgrade Ladder to read it.")
    file.seek(0)
    return dict(header)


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
    except _DAMAGE:
        return False


def load(file: IO[bytes]) -> Restored:
    header = check(file)
    version = header["version"]
    try:
        with transactions.writing(), gzip.open(file) as text:
            if holds_a_club():
                raise NotRestored(
                    "This database already holds players or accounts. Restore into a new one, "
                    "named by DATABASE_URL or LADDER_DATA_DIR, before you create any account."
                )
            Group.objects.all().delete()
            # Tickets name players by id, and the backup's may have the ids of others.
            tickets.discard_all()
            lines = map(json.loads, islice(text, 1, None))
            counts = {heading["table"]: _load_table(heading, lines, version) for heading in lines}
            if missing := TABLES.keys() - counts.keys():
                raise ValueError(f"it lacks {', '.join(sorted(missing))}")
            connection.check_constraints()
            _continue_ids()
            backup_reminder.note_backup(backup_reminder.latest_edit())
            return Restored(counts, differences(header))
    except (*_DAMAGE, Error) as error:
        if errors.obstacle_behind(error):
            raise
        raise NotRestored(f"The file could not be loaded: {error}") from None


def _load_table(heading: dict[str, Any], lines: Iterator[Any], version: int) -> int:
    model = TABLES[heading["table"]]
    fields = {field.name: field for field in model._meta.concrete_fields}
    defaults = {
        name: f.get_default() for name, f in fields.items() if name not in heading["fields"]
    }
    permissions = {name: row_id for row_id, name in _permissions().items()}
    kinds = (models.DateField, models.JSONField)
    converted = {name: field for name, field in fields.items() if isinstance(field, kinds)}

    def rows() -> Iterator[list[Any]]:
        for line in islice(lines, heading["rows"]):
            row = defaults | dict(zip(heading["fields"], line, strict=True))
            if version == 1:
                _store_the_day(model, row)
            if "permission" in row:
                row["permission"] = permissions[row["permission"]]
            for name, field in converted.items():
                row[name] = field.get_db_prep_save(row[name], connection)
            yield [row[name] for name in fields]

    bulk.insert(model, list(fields), rows())
    if model._default_manager.count() != heading["rows"]:
        raise ValueError(f"{heading['table']} is cut short")
    return int(heading["rows"])


def _store_the_day(model: type[models.Model], row: dict[str, Any]) -> None:
    """Format 1 held instants alone, so its days are those of the zone in force."""

    def moment(values: dict[str, Any]) -> datetime:
        return clock.local(datetime.fromisoformat(values["played_at"]))

    if model is Match:
        row |= moment_fields(moment(row))
    elif model is Change and row["kind"] == Kind.RESULT:
        for state in filter(None, (row["before"], row["after"])):
            state["played_at"] = moment(state).isoformat()


def _continue_ids() -> None:
    """Start new ids after those of deleted rows too, which may yet be restored."""
    on_trail = dict(Change.objects.values_list("kind").annotate(Max("row_id")))
    deleted = {Match: on_trail.get(Kind.RESULT), Player: on_trail.get(Kind.PLAYER)}
    for model in TABLES.values():
        last = model._default_manager.aggregate(last=Max("pk"))["last"] or 0
        bulk.continue_ids(model, max(last, deleted.get(model) or 0))


def summary(counts: dict[str, int]) -> str:
    return ", ".join(
        f"{counts[table]} {table}" for table in ("results", "players", "edits", "accounts")
    )
