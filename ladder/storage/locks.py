"""A lock between processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from filelock import FileLock


@contextmanager
def process_lock(task: str) -> Iterator[None]:
    """Take turns with every process, on any machine, that wants to do this task."""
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
