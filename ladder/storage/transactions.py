"""Taking turns to write to the database, and reading one state of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from ladder.storage.errors import obstacle_behind

_WRITE_LOCK = 0x1ADDE2


@contextmanager
def writing() -> Iterator[None]:
    """Open a transaction as the club's only writer, so that its checks hold until it commits."""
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
