"""Getting the database ready, and taking turns to write to it."""

import fcntl
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

_WRITE_LOCK = 0x1ADDE2


@contextmanager
def writing() -> Iterator[None]:
    """One transaction, and the club's only writer: what it checks stays true until it commits."""
    with transaction.atomic():
        # SQLite's BEGIN IMMEDIATE is such a lock already.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITE_LOCK])
        yield


def insert(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values as the database takes them. Ten times as fast as `bulk_create`."""
    quoted = connection.ops.quote_name
    columns = {field.name: str(field.column) for field in model._meta.concrete_fields}
    table = f"{quoted(model._meta.db_table)} ({', '.join(quoted(columns[f]) for f in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            marks = ", ".join("?" * len(fields))
            cursor.cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            return
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def continue_ids(model: type[models.Model], last: int) -> None:
    """Make the table's next id follow `last`."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)", [table, last + 1]
            )


def prepare() -> Path | None:
    """Bring the tables up to date. Gives the copy made first, if a SQLite database was changed."""
    with alone("migrating"):
        loaded = MigrationExecutor(connection).loader
        pending = loaded.graph.nodes.keys() - loaded.applied_migrations.keys()
        copy = (
            _copy()
            if pending and loaded.applied_migrations and connection.vendor == "sqlite"
            else None
        )
        # Groups are made last of all, so without one an earlier start may have been cut short.
        if pending or not Group.objects.exists():
            call_command("migrate", interactive=False, verbosity=0)
    return copy


@contextmanager
def alone(task: str) -> Iterator[None]:
    """Processes that want to do this task, on any machine, take turns."""
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.{task}").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext(%s))", [task])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext(%s))", [task])


def _copy() -> Path:
    original = Path(connection.settings_dict["NAME"])
    copy = original.with_stem(f"{original.stem}-before-{timezone.now():%Y%m%d-%H%M%S}")
    copy.touch(0o600)
    with closing(sqlite3.connect(copy)) as target:
        connection.connection.backup(target)
    return copy
