"""What has become of the players and games that an old result names."""

from collections.abc import Iterable

from ladder.models import Match, Player
from ladder.models.records import in_batches
from ladder.trail.models import Change, Edit
from ladder.trail.states import PlayerState


def merged_players() -> dict[int, int]:
    """Return everyone who was merged away, with who was kept, even if that player has gone too."""
    into_deleted = {
        merged: player_id
        for player_id, state in deleted_players().items()
        for merged in state.get("merged_ids", ())
    }
    present = Player.objects.merged_away()
    return {merged: present.get(kept, kept) for merged, kept in into_deleted.items()} | present


def deleted_players(ids: Iterable[int] | None = None) -> dict[int, PlayerState]:
    """Return the last states of the players who are gone: all of them, or those among `ids`."""
    gone = Change.objects.of_deleted_players().in_order()
    parts = [gone] if ids is None else [gone.filter(row_id__in=batch) for batch in in_batches(ids)]
    return {change.row_id: change.before or {} for part in parts for change in part}


def present_name(game: str, since_edit: int = 0) -> str:
    """Return a game's name today, after any renames."""
    while not Match.objects.filter(game=game).exists():
        held = Change.objects.of_results().filter(edit__gt=since_edit, before__game=game)
        last = held.in_order().last()
        if not (last and last.after and _is_rename(last.edit, game, last.after["game"])):
            break
        game, since_edit = last.after["game"], last.edit_id
    return game


def _is_rename(edit: Edit, emptied: str, other: str) -> bool:
    """Whether the edit renamed the game. Moving one result to an existing game did not."""
    arrived = Change.objects.of_results().filter(edit__gte=edit, after__game=other)
    if arrived.filter(edit=edit, before__game=emptied).count() > 1:
        return True
    return not Match.objects.filter(game=other).exclude(id__in=arrived.values("row_id")).exists()
