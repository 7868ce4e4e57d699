"""Every player at once, as plain values. A page needs them all, and models would be too slow."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q

from ladder.models.player import Player, public_slugs
from ladder.storage.transactions import once_per_snapshot


class Basics(NamedTuple):
    id: int
    name: str
    slug: str
    retired: bool
    ogs_start_rating: float | None
    sort_key: str
    public_name: str
    away_until: date | None


class Extras(NamedTuple):
    id: int
    start_ratings: dict[str, float]
    former_slugs: list[str]
    merged_ids: list[int]


@once_per_snapshot
def basics() -> list[Basics]:
    """In alphabetical order."""
    return list(map(Basics._make, Player.objects.values_list(*Basics._fields)))


@once_per_snapshot
def extras() -> list[Extras]:
    """Only of those who have any, since JSON is slow to read."""
    none = Q(start_ratings={}, former_slugs=[], merged_ids=[])
    return list(map(Extras._make, Player.objects.exclude(none).values_list(*Extras._fields)))


def merged_away() -> dict[int, int]:
    """Return who was kept, by the id of each player who was merged into them."""
    return {merged: player.id for player in extras() for merged in player.merged_ids}


@once_per_snapshot
def successors() -> dict[int, int]:
    """Return who each id is now: its own player, or the one that they were merged into."""
    return merged_away() | {player.id: player.id for player in basics()}


def slugs_of_public_names() -> dict[int, str]:
    if not any(player.public_name for player in basics()):
        return {}
    former = {player.id: player.former_slugs for player in extras()}
    return public_slugs(
        (player.id, player.public_name, player.slug, former.get(player.id, []))
        for player in basics()
    )


def retired() -> set[int]:
    return {player.id for player in basics() if player.retired}
