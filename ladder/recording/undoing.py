"""Taking changes back. Undoing is an edit too, so it can be undone in turn."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ladder.models import SEATS, Match, Player
from ladder.models.player import slug_owners
from ladder.models.records import PAPERWORK, Result
from ladder.recording.editing import delete_players, editing, revise_results, save_player
from ladder.recording.refusals import Refused
from ladder.storage.transactions import writing
from ladder.text.names import free_slug, name_key
from ladder.trail import successors
from ladder.trail.models import Action, Change, ChangeQuerySet, Edit, Kind
from ladder.trail.states import PlayerState, stored_states, without_blanks

# Who sat where and who won mean something only together.
_OUTCOME = {*SEATS, "result", "walkover"}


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


def restore(author: User | None, changes: ChangeQuerySet) -> Edit:
    """Put single rows back as they were before these changes."""
    with editing(author, Action.RESTORE) as edit:
        _take_back(edit, changes)
    return edit


def _take_back(edit: Edit, changes: ChangeQuerySet) -> None:
    players = list(changes.of_players())
    results = dict(changes.of_results().in_order().values_list("row_id", "id"))
    # Players come back before their results, and leave after them.
    _put_players_back(edit, [change for change in players if change.before])
    revise_results(edit, results, _ResultUndoer(edit, results).revise)
    _remove_players(edit, [change for change in players if not change.before])
    if not edit.changes.exists():
        raise Refused(_("There is nothing left to take back."))


def _reverted(change: Change, before: Any, after: Any, now: Any) -> dict[str, Any]:
    """Return the fields that the change set, as they were. Refuse if any has changed since."""
    overtaken = Refused(_("A later edit changed or deleted this. Undo that one first."), change)
    if not now:
        raise overtaken
    names = {name for name in before | after if before.get(name) != after.get(name)}
    if names & _OUTCOME:
        names |= _OUTCOME
    reverted = {}
    for name in names:
        old, new, present = before.get(name), after.get(name), now.get(name)
        if present in (old, new):
            reverted[name] = old
        elif isinstance(new, list) and set(old or ()) <= set(new):
            # What a change only added to a list can be taken out, whatever has joined it since.
            added = set(new).difference(old or ())
            reverted[name] = [item for item in present or () if item not in added]
        elif name == "place" or name not in PAPERWORK:
            raise overtaken
    return reverted


def _put_players_back(edit: Edit, changes: list[Change]) -> None:
    present = stored_states(change.row_id for change in changes)
    slugs = slug_owners() if changes else {}
    # Those who are still here go first, since they may be holding a returning player's address.
    for change in sorted(changes, key=lambda change: change.row_id not in present):
        now = present.get(change.row_id, {})
        earlier = now or change.before or {}
        if change.after:
            before, after = without_blanks(change.before or {}), without_blanks(change.after)
            earlier = without_blanks(now | _reverted(change, before, after, now))
        _put_player(edit, change.row_id, earlier, slugs)


def _put_player(edit: Edit, player_id: int, earlier: PlayerState, slugs: dict[str, int]) -> None:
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


def _remove_players(edit: Edit, additions: list[Change]) -> None:
    """Delete the players that were added, unless they have other results or have joined by now."""
    if not additions:
        return
    staying = {
        player for seat in SEATS for player in Match.objects.values_list(seat, flat=True).distinct()
    }
    # An anonymised player keeps their name from coming back.
    staying.update(Player.objects.exclude(erased_names={}).values_list("id", flat=True))
    joined = set(Player.objects.joined().values_list("id", flat=True))
    for change in additions:
        has_joined_since = change.row_id in joined and not (change.after or {}).get("joined")
        if has_joined_since:
            staying.add(change.row_id)
    delete_players(edit, [change.row_id for change in additions if change.row_id not in staying])


class _ResultUndoer:
    """Works out what results were before some changes, fitted to today's players and games."""

    def __init__(self, edit: Edit, change_ids: Mapping[int, int]) -> None:
        self.edit = edit
        self.change_ids = change_ids
        self.game_today = cache(successors.present_name)
        self.is_import = cache(
            lambda edit_id: Edit.objects.get(pk=edit_id).chain_start.action == Action.IMPORT
        )

    def revise(self, present: Mapping[int, Result | None]) -> dict[int, Result | None]:
        changes = Change.objects.filter(id__in=[self.change_ids[row_id] for row_id in present])
        wanted = {
            change.row_id: self._earlier(change, present[change.row_id])
            for change in changes.in_order()
        }
        named = {player for result in wanted.values() if result for player in result.players}
        stand_ins = self._stand_ins(named)
        for result_id, result in wanted.items():
            if result:
                wanted[result_id] = result = result.reseated(stand_ins)
                if len(set(result.players)) < len(result.players):
                    message = _("Two players of result %(id)s are now one player.")
                    raise Refused(message % {"id": result_id})
        return wanted

    def _earlier(self, change: Change, now: Result | None) -> Result | None:
        """Return the result with the change taken back, and later changes left alone."""
        before, after = change.result_before, change.result_after
        if not before:
            edited = now and after and now.without_paperwork() != after.without_paperwork()
            # An import goes as a whole, or it could never be made again.
            if edited and not self.is_import(change.edit_id):
                raise Refused(_corrected_since(change), change)
            return None
        earlier = now or before
        if after:
            fields = _reverted(change, before._asdict(), after._asdict(), now and now._asdict())
            earlier = earlier._replace(**fields)
        if not earlier.disputed:
            earlier = earlier.undisputed()
        if now and now.game == earlier.game:
            return earlier
        return earlier._replace(game=self.game_today(earlier.game, change.edit_id))

    def _stand_ins(self, named: set[int]) -> dict[int, int]:
        """Return who replaces each player who is gone. Those with no replacement come back."""
        missing = named - set(Player.objects.values_list("id", flat=True))
        if not missing:
            return {}
        merged_into, slugs = successors.merged_players(), slug_owners()
        stand_ins = {player: merged_into.get(player, player) for player in missing}
        for gone, last in successors.deleted_players(stand_ins.values()).items():
            if namesake := Player.objects.filter(name_key=name_key(last["name"])).first():
                stand_ins |= {
                    player: namesake.pk for player in missing if stand_ins[player] == gone
                }
            else:
                _put_player(self.edit, gone, last, slugs)
        return stand_ins


def _corrected_since(change: Change) -> str:
    who = Change.objects.of_row(Kind.RESULT, change.row_id).last_author_name()
    message = _("The result stays, since %(who)s has corrected it. An admin can delete it.")
    return message % {"who": who or _("someone")}
