"""A row as the trail keeps it: its fields by name, with blank ones left out."""

from collections.abc import Iterable
from copy import copy
from datetime import date
from typing import Any

from django.utils.crypto import salted_hmac

from ladder.models import Match, Player
from ladder.models.records import Result, in_batches

PlayerState = dict[str, Any]

_LEFT_OUT = ("id", "name_key", "sort_key")
_FIELDS = [field.name for field in Player._meta.concrete_fields if field.name not in _LEFT_OUT]


def without_blanks(values: PlayerState) -> PlayerState:
    blanks: tuple[object, ...] = (None, "", [], {})
    return {
        name: value for name, value in values.items() if value is not False and value not in blanks
    }


def state_of(player: Player) -> PlayerState:
    return without_blanks({name: _as_json(getattr(player, name)) for name in _FIELDS})


def _as_json(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else copy(value)


def stored_states(ids: Iterable[int]) -> dict[int, PlayerState]:
    """Return the present state of those of the players that exist."""
    return {
        player.pk: state_of(player)
        for batch in in_batches(ids)
        for player in Player.objects.filter(id__in=batch)
    }


def version_of(row: Match | Player) -> str:
    """Return a text that changes when the row is edited, so that an old page can be told."""
    if isinstance(row, Match):
        fields = Result.of(row).without_metadata().as_json() | {"claim": row.claim}
    else:
        fields = state_of(row) | {"joined": None, "phones": None}
    # Salted, since players see it and it covers the admins' notes.
    return salted_hmac("version", repr(sorted(fields.items())), algorithm="sha256").hexdigest()[:20]
