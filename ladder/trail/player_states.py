"""A player as the trail keeps them: their fields by name, with blank ones left out."""

from collections.abc import Iterable
from typing import Any

from ladder.models import Player
from ladder.models.records import in_batches

PlayerState = dict[str, Any]

_FIELDS = [f.name for f in Player._meta.concrete_fields if f.name not in ("id", "name_key")]


def without_blanks(values: PlayerState) -> PlayerState:
    return {name: value for name, value in values.items() if value not in (None, "", [], {})}


def state_of(player: Player) -> PlayerState:
    return without_blanks({name: getattr(player, name) for name in _FIELDS})


def stored_states(ids: Iterable[int]) -> dict[int, PlayerState]:
    """Return the present state of those of the players that exist."""
    return {
        player.pk: state_of(player)
        for batch in in_batches(ids)
        for player in Player.objects.filter(id__in=batch)
    }
