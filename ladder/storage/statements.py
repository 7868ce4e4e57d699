"""Queries that every page makes. Building one costs Django ten times what running it does."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet


def built_once(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Keep a query's SQL, and run it afresh at each call.

    The rows are the driver's own: JSON is text, and SQLite's times are in UTC with no zone.
    """
    statement = lru_cache(64)(lambda *arguments: build(*arguments).query.sql_with_params())

    @wraps(build)
    def rows(*arguments: Any) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(*statement(*arguments))
            return list(cursor.fetchall())

    return rows
