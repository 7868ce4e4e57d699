"""Writing many rows at once, in plain SQL."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models


def insert(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows whose values are ready for the database. This is ten times `bulk_create`."""
    table = f"{model._meta.db_table} ({', '.join(_columns(model, fields))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            marks = ", ".join("?" * len(fields))
            cursor.cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            return
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def insert_columns(model: type[models.Model], columns: Mapping[str, Sequence[Any]]) -> None:
    """As `insert`. SQLite's driver is slow to bind nulls and booleans, so it is spared most."""
    filled = {
        name: list(map(int, values)) if isinstance(values[0], bool) else values
        for name, values in columns.items()
        if values.count(None) < len(values)
    }
    insert(model, list(filled), zip(*filled.values(), strict=True))


def update(
    model: type[models.Model], ids: Sequence[int], columns: Mapping[str, Sequence[Any]]
) -> None:
    """Give each row its own values. `bulk_update` is quadratic."""
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, list(columns)))
    rows = list(zip(*columns.values(), ids, strict=True))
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
