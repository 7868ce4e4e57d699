"""Taking changes back. Undoing is an edit too, so it can be undone in turn."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from ladder.database import writing
from ladder.models import SEATS, GameNames, Match, Player, involving, seating_errors, slug_owners
from ladder.names import free_slug, name_key
from ladder.trail.editing import delete_player, editing, save_player, set_results
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.states import State, in_batches, players_in, reseated, state, stored

# Who sat where and who won mean something only together.
_OUTCOME = {*SEATS, "result"}


class Refused(Exception):
    """Nothing was changed, for the reason given."""

    def __init__(self, reason: str, change: Change | None = None) -> None:
        super().__init__(reason)
        self.change = change


def undo(author: User | None, original: Edit) -> Edit:
    with writing():
        original = Edit.objects.get(pk=original.pk)
        if original.undone:
            raise Refused(_("This has been undone already."))
        if original.action == Action.ANONYMISE:
            raise Refused(_("Anonymising keeps no name to go back to."))
        last = original.chain_end
        with editing(author, Action.UNDO, undoes=last) as edit:
            _take_back(edit, last.changes.all())
    return edit


def restore(author: User | None, changes: QuerySet[Change]) -> Edit:
    """Put single rows back as they were before these changes."""
    with editing(author, Action.RESTORE) as edit:
        _take_back(edit, changes)
    return edit


def deletions(changes: QuerySet[Change]) -> QuerySet[Change]:
    """The changes that removed a result which is still gone."""
    later = Change.objects.filter(
        kind=Kind.RESULT, row_id=OuterRef("row_id"), id__gt=OuterRef("id")
    )
    return changes.filter(~Exists(later), kind=Kind.RESULT, after__isnull=True)


def successors() -> dict[int, int]:
    """Players who were merged away, each with who holds their results now."""
    merges = Change.objects.filter(
        edit__in=Edit.objects.filter(action__in=[Action.MERGE, Action.UNDO])
    )
    gone = merges.filter(successor__isnull=False).exclude(row_id__in=Player.objects.values("id"))
    heirs: dict[int, int] = {}
    for player, heir in gone.order_by("-id").values_list("row_id", "successor"):
        if heir:
            heirs.setdefault(player, heirs.get(heir, heir))
    return heirs


def last_known(player_ids: Iterable[int]) -> dict[int, State]:
    """The final states of players who were deleted."""
    gone = Change.objects.filter(kind=Kind.PLAYER, row_id__in=player_ids, after__isnull=True)
    return {change.row_id: change.before or {} for change in gone.order_by("id")}


def _take_back(edit: Edit, changes: QuerySet[Change]) -> None:
    games = GameNames(
        Match.objects.exclude(id__in=changes.filter(kind=Kind.RESULT).values("row_id"))
    )
    players = list(changes.filter(kind=Kind.PLAYER))
    results = changes.filter(kind=Kind.RESULT).order_by("id").values_list("id", flat=True)
    # Players come back before their results, and leave after them.
    now = stored(Player, [change.row_id for change in players])
    kept = [change for change in players if change.before]
    slugs = slug_owners()
    for change in sorted(kept, key=lambda change: change.row_id not in now):
        if earlier := _earlier(change, now.get(change.row_id)):
            _put_player(edit, change.row_id, earlier, slugs)
    # A batch at a time, since an edit may have changed more results than memory holds.
    for ids in in_batches(results):
        batch = Change.objects.filter(id__in=ids)
        now = stored(Match, [change.row_id for change in batch])
        wanted = {change.row_id: _earlier(change, now.get(change.row_id)) for change in batch}
        set_results(edit, _fit_for_today(edit, wanted, games))
    for change in players:
        player = None if change.before else Player.objects.filter(pk=change.row_id).first()
        if player and not Match.objects.filter(involving(player.pk)).exists():
            delete_player(edit, player, _merged_into(change))
    if not edit.changes.exists():
        raise Refused(_("There is nothing left to take back."))


def _merged_into(change: Change) -> Player | None:
    """Undoing the undoing of a merge is that merge again."""
    merge = change.edit.undoes
    found = merge and merge.changes.filter(kind=Kind.PLAYER, row_id=change.row_id).first()
    return Player.objects.filter(pk=found.successor or 0).first() if found else None


def _earlier(change: Change, now: State | None) -> State | None:
    """The row with this change taken back, and later changes to other fields left alone."""
    before: State | None = change.before
    after: State | None = change.after
    if not before:
        return None
    if not after:
        return now or before
    names = {name for name in before | after if before.get(name) != after.get(name)}
    if names & _OUTCOME:
        names |= _OUTCOME
    if not now or any(now.get(name) not in (before.get(name), after.get(name)) for name in names):
        raise Refused(_("A later edit changed or deleted this. Undo that one first."), change)
    return state(now | {name: before.get(name) for name in names})


def _put_player(edit: Edit, player_id: int, earlier: State, slugs: dict[str, int]) -> None:
    """Save a player as they were. `slugs` says whose each address is, and is kept up to date."""
    player = Player(id=player_id, **earlier)
    if slugs.get(player.slug, player_id) != player_id:
        player.slug = free_slug(player.name, slugs)
    try:
        player.clean_name()
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    before = save_player(edit, player) or {}
    for slug in (before.get("slug", ""), *before.get("former_slugs", ())):
        slugs.pop(slug, None)
    slugs |= dict.fromkeys((player.slug, *player.former_slugs), player_id)


def _fit_for_today(
    edit: Edit, wanted: dict[int, State | None], games: GameNames
) -> dict[int, State | None]:
    """Old results may name players since merged or deleted, and games since respelt."""
    named = {player for result in wanted.values() if result for player in players_in(result)}
    present = set(Player.objects.values_list("id", flat=True))
    heirs = successors()
    stand_ins = {player: heirs.get(player, player) for player in named - present}
    for gone, last in last_known(set(stand_ins.values()) - present).items():
        if namesake := Player.objects.filter(name_key=name_key(last["name"])).first():
            stand_ins |= {player: namesake.pk for player in stand_ins if stand_ins[player] == gone}
        else:
            _put_player(edit, gone, last, slug_owners())
    fitted = wanted.copy()
    for row_id, result in wanted.items():
        if result:
            fitted[row_id] = result = reseated(result, stand_ins)
            result["game"] = games.spelling(result["game"])
            if seating_errors({seat: result.get(seat) for seat in SEATS}):
                raise Refused(
                    _("Two players of result %(id)s are now one player.") % {"id": row_id}
                )
    return fitted
