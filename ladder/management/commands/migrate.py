from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from ladder.config import hosts
from ladder.operations.migrating import create_data_dir
from ladder.storage import transactions


class Command(migrate.Command):
    """Django's command in one transaction, so that a kill leaves all of it done or none.

    Left to itself, Django commits some migrations before it records that they were applied.
    """

    def execute(self, *args: Any, **options: Any) -> str | None:
        # Django's checks open the database before `handle` runs.
        hosts.require_a_named_folder(settings.HOST, settings.DATABASES["default"])
        create_data_dir()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        applied = MigrationRecorder(connection).applied_migrations
        before = len(applied())
        # SQLite can switch its foreign keys off only outside a transaction.
        with (
            connection.constraint_checks_disabled(),
            transactions.write_transaction(),
            _keeping_ids(),
        ):
            super().handle(*args, **options)
        if 0 < before < len(applied()):
            _give_room_back()


def _give_room_back() -> None:
    """Neither database shrinks by itself. If it is busy or its disk is full, it stays as it is."""
    is_sqlite = connection.vendor == "sqlite"
    with suppress(DatabaseError), connection.cursor() as cursor:
        cursor.execute("VACUUM" if is_sqlite else "VACUUM (FULL, SKIP_LOCKED) trail_change")
        transactions.truncate_wal_on_commit()


@contextmanager
def _keeping_ids() -> Iterator[None]:
    """Keep SQLite's id counters. A rebuilt table would use its last deleted ids again."""
    last_ids = []
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            last_ids = cursor.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
    yield
    with connection.cursor() as cursor:
        for row in last_ids:
            cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", row)
