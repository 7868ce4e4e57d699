"""What has become of the players and games that an old result names."""

from collections.abc import Iterable

from ladder.models import Match, Player
from ladder.models.records import in_batches
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.player_states import PlayerState


def merged_players() -> dict[int, int]:
    """Return the players who were merged away, each with who holds their results now."""
    merges = Change.objects.filter(
        edit__in=Edit.objects.filter(action__in=[Action.MERGE, Action.UNDO])
    )
    gone = merges.filter(successor__isnull=False).exclude(row_id__in=Player.objects.values("id"))
    heirs: dict[int, int] = {}
    for player, heir in gone.order_by("-id").values_list("row_id", "successor"):
        if heir:
            heirs.setdefault(player, heirs.get(heir, heir))
    return heirs


def deleted_players(ids: Iterable[int] | None = None) -> dict[int, PlayerState]:
    """Return the last states of the players who are gone: all of them, or those among `ids`."""
    deletions = Change.objects.filter(kind=Kind.PLAYER, after__isnull=True).order_by("id")
    gone = deletions.exclude(row_id__in=Player.objects.values("id"))
    parts = [gone] if ids is None else [gone.filter(row_id__in=one) for one in in_batches(ids)]
    return {change.row_id: change.before or {} for part in parts for change in part}


def present_name(game: str, since_edit: int = 0) -> str:
    """Return a game's name today, after any renames."""
    while not Match.objects.filter(game=game).exists():
        held = Change.objects.filter(kind=Kind.RESULT, edit__gt=since_edit, before__game=game)
        last = held.order_by("id").last()
        if not (last and last.after and _is_rename(last.edit, game, last.after["game"])):
            break
        game, since_edit = last.after["game"], last.edit_id
    return game


def _is_rename(edit: Edit, emptied: str, other: str) -> bool:
    """Whether the edit renamed the game. Moving one result to an existing game did not."""
    arrived = Change.objects.filter(kind=Kind.RESULT, edit__gte=edit, after__game=other)
    if arrived.filter(edit=edit, before__game=emptied).count() > 1:
        return True
    return not Match.objects.filter(game=other).exclude(id__in=arrived.values("row_id")).exists()
