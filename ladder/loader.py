"""The one place that reads the history for a replay.

Reading costs more than rating, so the read is plain SQL into columns: no model instance and no
datetime per result.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

import psycopg
from django.db import connection
from django.db.models import Count, Q, QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.utils import timezone

from ladder.clock import start_of
from ladder.models import FIRST_GAME, Match, Player
from ladder.names import free_slug
from ratings.replay import Replay
from ratings.results import Entrant, Results, Roster, Terms
from ratings.system import System


class Ladder(NamedTuple):
    game: str
    doubles: bool
    slug: str = ""


EMPTY_LADDER = Ladder(FIRST_GAME, doubles=False, slug=FIRST_GAME.lower())


@contextmanager
def snapshot() -> Iterator[None]:
    """Make several reads see one state of the club, without holding up any writer."""
    if connection.in_atomic_block:
        yield
        return
    # Not `atomic`: on SQLite that takes the write lock.
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def roster() -> Roster:
    players = Player.objects.values_list("id", "name", "slug", "retired", "ogs_start_rating")
    return {row[0]: Entrant(*row) for row in players}


def ladders() -> list[Ladder]:
    """Every ladder that has a result, most played first."""
    sizes: Counter[tuple[str, bool]] = Counter()
    for doubles in (False, True):
        matches = Match.objects.filter(partner_a__isnull=not doubles)
        for game, size in matches.values_list("game").annotate(Count("id")):
            sizes[game, doubles] = size
    slugs: dict[str, str] = {}
    for game in sorted({game for game, _doubles in sizes}):
        slugs[game] = free_slug(game, slugs.values(), fallback="game")
    ordered = sorted(sizes, key=lambda key: (-sizes[key], key[1], key[0]))
    return [Ladder(game, doubles, slugs[game]) for game, doubles in ordered]


def matches(ladder: Ladder, first: date | None = None, last: date | None = None) -> QuerySet[Match]:
    """A ladder's results between two of the club's days, in replay order."""
    found = Match.objects.filter(game=ladder.game, partner_a__isnull=not ladder.doubles)
    if first:
        found = found.filter(played_at__gte=start_of(first))
    if last:
        found = found.filter(played_at__lt=start_of(last + timedelta(1)))
    return found.order_by("played_at", "id")


def results(
    ladder: Ladder,
    first: date | None = None,
    last: date | None = None,
    *,
    ranked: bool = True,
    with_terms: bool = False,
) -> Results:
    fields = ["id", "result", "player_a", "player_b"]
    if ladder.doubles:
        fields += ["partner_a", "partner_b"]
    read = _read_sqlite if connection.vendor == "sqlite" else _read_postgresql
    found = matches(ladder, first, last).filter(ranked=ranked)
    (ids, *columns, times), day_of = read(found, fields)
    read_in = Results(ids, times, day_of, *columns)
    return replace(read_in, terms=_terms(found)) if with_terms else read_in


def replay(ladder: Ladder, system: System[Any], players: Roster, last: date) -> Replay:
    return Replay(results(ladder, last=last, with_terms=system.reads_terms), system, players)


def _terms(found: QuerySet[Match]) -> dict[int, Terms]:
    given = Q(board_size__gt=0) | Q(handicap__gt=0) | Q(moves__gte=0) | Q(timeout=True)
    rows = found.filter(given).order_by().values_list("id", *Terms._fields)
    return {
        result_id: Terms(size or 19, handicap or 0, moves, timeout)
        for result_id, size, handicap, moves, timeout in rows
    }


Columns = tuple[Sequence[Any], Callable[[Any], date]]


def _read_sqlite(found: QuerySet[Match], fields: list[str]) -> Columns:
    # As text, the time escapes the driver's converter.
    query = found.values_list(*fields, Cast("played_at", TextField())).query
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        cells = list(chain.from_iterable(cursor.cursor))
    width, zone = len(fields) + 1, timezone.get_default_timezone()
    columns = [cells[column::width] for column in range(width)]
    return columns, lambda utc: datetime.fromisoformat(utc + "Z").astimezone(zone).date()


def _read_postgresql(found: QuerySet[Match], fields: list[str]) -> Columns:
    query = found.values_list(*fields, RawSQL("date_part('epoch', played_at)", [])).query
    rows, parameters = query.sql_with_params()
    names = [*fields, "seconds"]
    arrays = ", ".join(f"array_agg({name})" for name in names)
    connection.ensure_connection()
    # psycopg's own cursor, because Django's cannot ask for binary.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        sql = f"SELECT {arrays} FROM ({rows}) AS ordered ({', '.join(names)})"
        row = cursor.execute(sql, parameters, binary=True, prepare=False).fetchall()[0]
    zone = timezone.get_default_timezone()
    return [column or [] for column in row], lambda at: datetime.fromtimestamp(at, zone).date()
