"""Locks between processes. A wait for one says what it is for, and has an end."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.db import Error, OperationalError, connection, transaction
from filelock import FileLock, Timeout

from ladder.storage.errors import Obstacle, obstacle_behind

WAIT_SECONDS = 120
# A shorter wait is not worth a line in the log.
QUIET_SECONDS = 2
RETRY_SECONDS = 0.1
# With a task's hash, this is the key of its lock in PostgreSQL.
_TASK_LOCKS = 0x1ADDE2


def process_lock(task: str) -> AbstractContextManager[None]:
    """Take turns with every process, on any machine, that wants to do this task.

    Raise TimeoutError if the turn does not come.
    """
    awaited = f"another Ladder process to finish {task}"
    if connection.vendor == "sqlite":
        return file_lock(Path(f"{connection.settings_dict['NAME']}.{task}"), awaited)
    return _postgresql_lock(task, awaited)


@contextmanager
def file_lock(file: Path, awaited: str) -> Iterator[None]:
    lock = FileLock(file)

    def take() -> bool:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    _wait_until(take, awaited)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _postgresql_lock(task: str, awaited: str) -> Iterator[None]:
    """Hold the lock in a transaction, since a pooler hands a session's locks to other clients.

    That transaction has its own connection, so that the task can commit as it goes.
    """
    with closing(connection.copy()) as holder, holder.cursor() as cursor:

        def take() -> bool:
            cursor.execute("BEGIN")
            # Some hosts end a transaction that idles, which would free the lock too soon.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute(
                "SELECT pg_try_advisory_xact_lock(%s, hashtext(%s))", [_TASK_LOCKS, task]
            )
            (taken,) = cursor.fetchone()
            if not taken:
                # Those who wait must leave a pooler's connections to the one who works.
                cursor.execute("ROLLBACK")
            return bool(taken)

        _wait_until(take, awaited)
        try:
            yield
        finally:
            # A connection that was lost has freed the lock already.
            with suppress(Error):
                cursor.execute("ROLLBACK")


def wait_for_tables() -> None:
    """Wait until the tables can be read. PostgreSQL would let a read wait for ever, in silence."""
    if connection.vendor != "postgresql":
        return
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    present = ours.intersection(connection.introspection.table_names())
    tables = ", ".join(map(connection.ops.quote_name, present))

    def are_free() -> bool:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {tables} IN ACCESS SHARE MODE NOWAIT")
        except OperationalError as error:
            if obstacle_behind(error) is not Obstacle.BUSY:
                raise
            return False
        return True

    if present:
        _wait_until(are_free, "another process to unlock the database's tables")


def _wait_until(succeeds: Callable[[], bool], awaited: str) -> None:
    start, announced = time.monotonic(), False
    while not succeeds():
        waited = time.monotonic() - start
        if waited >= WAIT_SECONDS:
            raise TimeoutError(
                f"It waited {WAIT_SECONDS} seconds for {awaited}. "
                "Let that process finish, or stop it, and try again."
            )
        if waited >= QUIET_SECONDS and not announced:
            logging.getLogger(__name__).warning(
                "Waiting up to %s seconds for %s.", WAIT_SECONDS, awaited
            )
            announced = True
        time.sleep(RETRY_SECONDS)
