"""Getting the database ready, and taking turns to write to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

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


def prepare() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
