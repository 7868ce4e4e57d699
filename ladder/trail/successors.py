"""What has become of the players that an old result names."""

from collections.abc import Iterable

from ladder.models import everyone
from ladder.models.records import in_batches
from ladder.trail.models import Change
from ladder.trail.states import PlayerState


def merged_players() -> dict[int, int]:
    """Return everyone who was merged away, with who was kept, even if that player has gone too."""
    into_deleted = {
        merged: player_id
        for player_id, state in deleted_players().items()
        for merged in state.get("merged_ids", ())
    }
    present = everyone.merged_away()
    return {merged: present.get(kept, kept) for merged, kept in into_deleted.items()} | present


def deleted_players(ids: Iterable[int] | None = None) -> dict[int, PlayerState]:
    """Return the last states of the players who are gone: all of them, or those among `ids`."""
    gone = Change.objects.of_deleted_players().in_order()
    parts = [gone] if ids is None else [gone.filter(row_id__in=batch) for batch in in_batches(ids)]
    return {change.row_id: change.before or {} for part in parts for change in part}
