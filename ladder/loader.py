"""The one place that reads the history for a replay.

Reading costs more than rating, so the read is plain SQL into columns: no model instance and no
date per result.
"""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import chain
from typing import Any, NamedTuple

import psycopg
from django.db import connection
from django.db.models import BinaryField, Count, Expression, Max, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models import Match, MatchQuerySet, Player
from ladder.models.match import FIRST_GAME
from ladder.text.names import free_slug
from ratings.replay import Replay
from ratings.results import Entrant, Results, Roster, Terms
from ratings.systems.base import System


class Ladder(NamedTuple):
    game: str
    doubles: bool
    slug: str = ""

    def __str__(self) -> str:
        return _("%(game)s doubles") % {"game": self.game} if self.doubles else self.game


EMPTY_LADDER = Ladder(FIRST_GAME, doubles=False, slug=FIRST_GAME.lower())


def today() -> date:
    """Return the club's day. After a move to a zone further west, a result may be ahead of it."""
    day = clock.today()
    ahead = Match.objects.filter(played_on__range=(day, day + timedelta(1)))
    return ahead.aggregate(last=Max("played_on"))["last"] or day


def roster() -> Roster:
    players = Player.objects.values_list("id", "name", "slug", "retired", "ogs_start_rating")
    return {row[0]: Entrant(*row) for row in players}


def ladders() -> list[Ladder]:
    """Every ladder that has a result, most played first."""
    sizes = _sizes()
    slugs: dict[str, str] = {}
    for game in sorted({game for game, _doubles in sizes}):
        slugs[game] = free_slug(game, slugs.values(), fallback="game")
    ordered = sorted(sizes, key=lambda key: (-sizes[key], key[1], key[0]))
    return [Ladder(game, doubles, slugs[game]) for game, doubles in ordered]


def _sizes() -> dict[tuple[str, bool], int]:
    singles, doubles = (
        Match.objects.filter(partner_a__isnull=alone).values_list("game") for alone in (True, False)
    )
    sizes = {(game, True): size for game, size in doubles.annotate(size=Count("*"))}
    ends = {*singles.order_by("game")[:1], *singles.order_by("-game")[:1]}
    # A club with one ladder has nothing to put in order, and counting would read it all.
    if not sizes and len(ends) == 1:
        return {(game, False): 1 for (game,) in ends}
    return sizes | {(game, False): size for game, size in singles.annotate(size=Count("*"))}


def matches(ladder: Ladder, first: date | None = None, last: date | None = None) -> MatchQuerySet:
    """A ladder's results between two of the club's days, in replay order."""
    found = Match.objects.filter(game=ladder.game, partner_a__isnull=not ladder.doubles)
    if first:
        found = found.filter(played_on__gte=first)
    if last:
        found = found.filter(played_on__lte=last)
    return found.in_replay_order()


def results(
    ladder: Ladder,
    first: date | None = None,
    last: date | None = None,
    *,
    ranked: bool = True,
    with_terms: bool = False,
) -> Results:
    """The games that were played, so no walkovers."""
    found = matches(ladder, first, last).filter(ranked=ranked, walkover=False)
    day, day_of = _day_column()
    days, ids, *columns = _read(found, day, "id", *_outcome_fields(ladder))
    return Results(ids, days, day_of, *columns, terms=_terms(found) if with_terms else {})


def outcomes(ladder: Ladder, first: date | None, last: date, *, ranked: bool) -> Results:
    """Enough for counting wins, at two thirds of the cost: no ids, and all on the last day."""
    columns = _read(
        matches(ladder, first, last).filter(ranked=ranked, walkover=False), *_outcome_fields(ladder)
    )
    positions = range(len(columns[0]))
    return Results(positions, positions, lambda _position: last, *columns)


def replay(ladder: Ladder, system: System[Any], players: Roster, last: date) -> Replay:
    return Replay(results(ladder, last=last, with_terms=system.reads_terms), system, players)


def _terms(found: QuerySet[Match]) -> dict[int, Terms]:
    given = Q(board_size__gt=0) | Q(handicap__gt=0) | Q(moves__gte=0) | Q(timeout=True)
    rows = found.filter(given).order_by().values_list("id", *Terms._fields)
    return {
        result_id: Terms(size or 19, handicap or 0, moves, timeout)
        for result_id, size, handicap, moves, timeout in rows
    }


def _outcome_fields(ladder: Ladder) -> list[str]:
    return ["result", "player_a", "player_b", *(["partner_a", "partner_b"] * ladder.doubles)]


def _day_column() -> tuple[Expression, Callable[[Any], date]]:
    """The day in the form that the driver reads fastest, and how to make a date of it."""
    if connection.vendor == "postgresql":
        return RawSQL("played_on - DATE '0001-01-01' + 1", []), date.fromordinal
    return Cast("played_on", BinaryField()), lambda day: date.fromisoformat(day.decode())


def _read(found: QuerySet[Match], *fields: str | Expression) -> list[Sequence[Any]]:
    """One list for each field."""
    rows, parameters = found.values_list(*fields).query.sql_with_params()
    width = len(fields)
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(rows, parameters)
            cells = list(chain.from_iterable(cursor.cursor))
        return [cells[column::width] for column in range(width)]
    names = [f"column_{number}" for number in range(width)]
    arrays = ", ".join(f"array_agg({name})" for name in names)
    connection.ensure_connection()
    # psycopg's own cursor, because Django's cannot ask for binary.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as binary:
        sql = f"SELECT {arrays} FROM ({rows}) AS ordered ({', '.join(names)})"
        (row,) = binary.execute(sql, parameters, binary=True, prepare=False).fetchall()
    return [column or [] for column in row]
