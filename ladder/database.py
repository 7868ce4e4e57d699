"""Taking turns to write to the database, reading one state of it, and naming its failures."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, models, transaction
from filelock import FileLock

_WRITE_LOCK = 0x1ADDE2


class Obstacle(Enum):
    """Why a sound database could not be written to."""

    BUSY = auto()
    DISK_FULL = auto()
    DISK_FAILED = auto()
    READ_ONLY = auto()


_SQLITE_OBSTACLES = {
    sqlite3.SQLITE_BUSY: Obstacle.BUSY,
    sqlite3.SQLITE_FULL: Obstacle.DISK_FULL,
    # A full disk often shows as this too, when the write-ahead log's index can't grow.
    sqlite3.SQLITE_IOERR: Obstacle.DISK_FAILED,
    sqlite3.SQLITE_READONLY: Obstacle.READ_ONLY,
}
_POSTGRESQL_OBSTACLES = {
    "55P03": Obstacle.BUSY,
    "53100": Obstacle.DISK_FULL,
    "25006": Obstacle.READ_ONLY,
}


def obstacle_behind(error: BaseException) -> Obstacle | None:
    """Return what stopped a write, or None if the error means something else."""
    cause = error.__cause__ or error
    if code := getattr(cause, "sqlite_errorcode", None):
        return _SQLITE_OBSTACLES.get(code & 0xFF)
    return _POSTGRESQL_OBSTACLES.get(getattr(cause, "sqlstate", ""))


@contextmanager
def writing() -> Iterator[None]:
    """One transaction, and the club's only writer: what it checks stays true until it commits."""
    with transaction.atomic():
        # SQLite's BEGIN IMMEDIATE is such a lock already.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = '{settings.WRITE_WAIT_SECONDS}s'")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITE_LOCK])
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Make several reads see one state of the club, without holding up any writer.

    A write inside it raises a database error.
    """
    nested = connection.in_atomic_block
    # Not `atomic`: on SQLite that takes the write lock.
    begin = ["SAVEPOINT snapshot" if nested else "BEGIN"]
    end = ["ROLLBACK TO snapshot", "RELEASE snapshot"] if nested else ["ROLLBACK"]
    if connection.vendor == "sqlite":
        begin.append("PRAGMA query_only = ON")
        end.insert(0, "PRAGMA query_only = OFF")
    else:
        isolation = "" if nested else "ISOLATION LEVEL REPEATABLE READ"
        begin.append(f"SET TRANSACTION {isolation} READ ONLY")
    # The driver's own cursor, since Django's refuses everything after a failed write.
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for statement in begin:
            cursor.cursor.execute(statement)
        try:
            yield
        finally:
            for statement in end:
                cursor.cursor.execute(statement)


def write_if_free(write: Callable[[], object]) -> bool:
    """Do some bookkeeping that no page should wait for or fail over. Return whether it was done."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if sqlite:
            (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 100")
        try:
            with transaction.atomic():
                if not sqlite:
                    cursor.execute("SET LOCAL lock_timeout = '100ms'")
                write()
        except DatabaseError as error:
            if not obstacle_behind(error):
                raise
            return False
        finally:
            if sqlite:
                cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")
    return True


def empty_the_log() -> None:
    """Once this write commits, clear SQLite's write-ahead log, which holds rows as they were."""

    def checkpoint() -> None:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    if connection.vendor == "sqlite":
        transaction.on_commit(checkpoint, robust=True)


def insert(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """For imports and restores: values as the database takes them, at ten times `bulk_create`."""
    table = f"{model._meta.db_table} ({', '.join(_columns(model, fields))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            marks = ", ".join("?" * len(fields))
            cursor.cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            return
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def update(model: type[models.Model], fields: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Give each row its own values, followed by its id. `bulk_update` is quadratic."""
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, fields))
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows)


def _columns(model: type[models.Model], fields: Sequence[str]) -> list[str]:
    columns = {field.name: str(field.column) for field in model._meta.concrete_fields}
    return [connection.ops.quote_name(columns[field]) for field in fields]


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


@contextmanager
def process_lock(task: str) -> Iterator[None]:
    """Processes that want to do this task, on any machine, take turns."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.{task}"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext(%s))", [task])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext(%s))", [task])
