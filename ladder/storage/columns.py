"""Reading whole columns at once, since a driver charges for each value that it hands over."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

Integers = NDArray[np.int64]

_BITS_IN_A_WORD = 63
_SQLITE_EPOCH, _POSTGRESQL_EPOCH = date(1970, 1, 1).toordinal(), date(2000, 1, 1).toordinal()


class OutOfOrder(RuntimeError):
    """The database joined the rows in another order than was asked for."""


def read(rows: QuerySet[Any], integers: Sequence[tuple[str, int]], day: str = "") -> list[Integers]:
    """Return an array for each of `integers`, in the rows' order, and then any `day` as ordinals.

    Each integer is its SQL and the bits that it needs. They travel packed into as few numbers as
    will hold them, and each packed column comes as one long value. `day` must be what the rows are
    first ordered by.
    """
    words: list[list[str]] = []
    places, used = [], _BITS_IN_A_WORD
    for sql, bits in integers:
        if used + bits > _BITS_IN_A_WORD:
            words.append([])
            used = 0
        words[-1].append(f"({sql}) * CAST({1 << used} AS BIGINT)" if used else f"({sql})")
        places.append((len(words) - 1, used, bits))
        used += bits
    selected = {f"word_{n}": RawSQL(" + ".join(word), []) for n, word in enumerate(words)}
    selected |= {"day": RawSQL(day, [])} if day else {}
    fetch = _from_sqlite if connection.vendor == "sqlite" else _from_postgresql
    rows_sql, parameters = rows.values(**selected).query.sql_with_params()
    ends_sql, ends_parameters = _ends(rows, selected[f"word_{len(words) - 1}"])
    columns, ends = fetch(rows_sql, ends_sql, [*ends_parameters, *parameters], list(selected))
    _check_order(columns[len(words) - 1], ends, days=columns[-1] if day else None)
    unpacked = [(columns[word] >> shift) & ((1 << bits) - 1) for word, shift, bits in places]
    return unpacked + columns[len(words) :]


def _ends(rows: QuerySet[Any], word: RawSQL) -> tuple[str, list[Any]]:
    """Return SQL for this word of the first row and of the last, in an order that is promised.

    It joins the packed read's own statement, so that no write can come between them.
    """
    words = rows.values(word=word)
    cells: list[str] = []
    parameters: list[Any] = []
    for end in (words[:1], words.reverse()[:1]):
        sql, own_parameters = end.query.sql_with_params()
        # Where there are no rows, looking for one would read the whole index again.
        cells.append(f"CASE WHEN count(*) > 0 THEN ({sql}) END")
        parameters += own_parameters
    return ", ".join(cells), parameters


def _check_order(words: Integers, ends: list[int], days: Integers | None) -> None:
    """No database promises an aggregate its subquery's order, and ratings depend on it.

    This looks at both ends and at the days, since reading each row's place would slow every page.
    """
    ends_differ = len(words) > 0 and [words[0], words[-1]] != ends
    days_go_back = days is not None and (days[1:] < days[:-1]).any()
    if ends_differ or days_go_back:
        raise OutOfOrder(
            f"{connection.display_name} returned results out of order, so ratings would be wrong. "
            "Nothing stored is harmed. Report this, with the database's version."
        )


def _from_sqlite(
    rows: str, ends: str, parameters: list[Any], names: list[str]
) -> tuple[list[Integers], list[int]]:
    # SQLite keeps a subquery's order for any aggregate but count, min and max.
    joined = (
        "CAST(group_concat(day, '') AS BLOB)" if name == "day" else f"group_concat({name})"
        for name in names
    )
    with connection.cursor() as cursor:
        sql = f"SELECT {', '.join(joined)}, {ends} FROM ({rows})"
        *cells, first, last = cursor.execute(sql, parameters).fetchone()
    columns = [
        _ordinals(cell or b"") if name == "day" else np.fromstring(cell or "", np.int64, sep=",")
        for name, cell in zip(names, cells, strict=True)
    ]
    return columns, [first, last]


def _ordinals(iso_dates: bytes) -> Integers:
    """Parse each run of equal dates once."""
    days = np.frombuffer(iso_dates, "S10")
    starts = np.flatnonzero(np.concatenate([days[:1] != b"", days[1:] != days[:-1]]))
    ordinals = days[starts].astype("datetime64[D]").astype(np.int64) + _SQLITE_EPOCH
    return np.repeat(ordinals, np.diff(starts, append=len(days)))


def _from_postgresql(
    rows: str, ends: str, parameters: list[Any], names: list[str]
) -> tuple[list[Integers], list[int]]:
    # Imported here, so that a site on SQLite never loads it.
    import psycopg

    joined = (
        f"string_agg({'date_send' if name == 'day' else 'int8send'}({name}), '')" for name in names
    )
    connection.ensure_connection()
    # psycopg's own cursor, because Django's cannot ask for binary.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as binary:
        sql = f"SELECT {', '.join(joined)}, {ends} FROM ({rows}) AS ordered"
        (row,) = binary.execute(sql, parameters, binary=True, prepare=False).fetchall()
    *cells, first, last = row
    columns = [
        np.frombuffer(cell or b"", ">i4").astype(np.int64) + _POSTGRESQL_EPOCH
        if name == "day"
        else np.frombuffer(cell or b"", ">i8").astype(np.int64)
        for name, cell in zip(names, cells, strict=True)
    ]
    return columns, [first, last]
