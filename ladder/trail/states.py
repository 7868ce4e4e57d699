"""A row as the trail keeps it: its fields by name, players by id, blank fields left out."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, TypeVar

from ladder import clock
from ladder.models import SEATS, Match, Player

State = dict[str, Any]
Row = TypeVar("Row", Match, Player)

# Below every database's limit on the parameters of one query.
_IDS_PER_QUERY = 5000
# A state's `played_at` is a moment, which carries the day and the offset.
_DERIVED = ("id", "name_key", "played_on", "utc_offset")


def fields_of(model: type[Row]) -> list[str]:
    return [field.name for field in model._meta.concrete_fields if field.name not in _DERIVED]


def state(values: State) -> State:
    kept = {name: value for name, value in values.items() if value not in (None, "", [], {})}
    if isinstance(kept.get("played_at"), datetime):
        moment = kept["played_at"]
        if "utc_offset" in kept:
            moment = clock.at_offset(moment, kept.pop("utc_offset"))
        kept["played_at"] = moment.isoformat()
    return kept


def state_of(row: Row) -> State:
    values = {name: row.serializable_value(name) for name in fields_of(type(row))}
    return state(values | {"played_at": row.moment} if isinstance(row, Match) else values)


def in_batches(ids: Iterable[int]) -> Iterator[Sequence[int]]:
    listed = list(ids)
    return (listed[at : at + _IDS_PER_QUERY] for at in range(0, len(listed), _IDS_PER_QUERY))


def stored(model: type[Row], ids: Iterable[int]) -> dict[int, State]:
    """The present state of those of the rows that exist."""
    fields = [*fields_of(model), *(["utc_offset"] if model is Match else [])]
    return {
        values.pop("id"): state(values)
        for batch in in_batches(ids)
        for values in model.objects.filter(id__in=batch).values("id", *fields)
    }


def day_of(result: State) -> date:
    return datetime.fromisoformat(result["played_at"]).date()


def players_in(result: State) -> list[int]:
    return [result[seat] for seat in SEATS if seat in result]


def seated(a: Sequence[int], b: Sequence[int]) -> State:
    return dict(zip(SEATS[:2], a, strict=False)) | dict(zip(SEATS[2:], b, strict=False))


def reseated(result: State, replacements: dict[int, int]) -> State:
    seats = (seat for seat in SEATS if result.get(seat) in replacements)
    return result | {seat: replacements[result[seat]] for seat in seats}


def pairing(a: Iterable[Any], b: Iterable[Any], score: float) -> tuple[Any, ...]:
    """Who played whom and how it went, the same whichever way round it is written."""
    one, other = tuple(sorted(a)), tuple(sorted(b))
    return (
        (one, other, round(float(score), 9)) if one < other else (other, one, round(1.0 - score, 9))
    )


def pairing_of(result: State) -> tuple[Any, ...]:
    players = players_in(result)
    half = len(players) // 2
    return pairing(players[:half], players[half:], result["result"])
