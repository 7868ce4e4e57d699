"""Taking back what was done to results."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from ladder.models import Match, Player
from ladder.models.player import slug_owners
from ladder.models.records import Result, results_in
from ladder.recording import events, games, same_game
from ladder.recording.refusals import Refused
from ladder.recording.undoing.fields import reverted
from ladder.recording.undoing.players import put_player
from ladder.text.names import name_key
from ladder.trail import successors
from ladder.trail.models import Action, Change, Edit, Kind


class Repeats(Enum):
    """What to do with a returning result whose game may have been entered again."""

    ASK, LEAVE_OUT, RESTORE = "", "same", "another"


class ResultUndoer:
    """Works out what results were before some changes, fitted to today's players and games."""

    def __init__(self, edit: Edit, change_ids: Mapping[int, int], repeats: Repeats) -> None:
        self.edit = edit
        self.change_ids = change_ids
        self.repeats = repeats
        # Results that would come back, each with the id of one that may have taken its place.
        self.repeated: list[tuple[Result, int]] = []
        self.game_today = cache(games.present_name)
        self.event_today = cache(events.present_name)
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
        if self.repeats != Repeats.RESTORE:
            for result_id in self._entered_again(wanted, present):
                del wanted[result_id]
        return wanted

    def _entered_again(
        self, wanted: Mapping[int, Result | None], present: Mapping[int, Result | None]
    ) -> list[int]:
        """Return the returning results whose games may have been entered since their deletion."""
        returning = {
            result_id: result
            for result_id, result in wanted.items()
            if result and not present[result_id]
        }
        if not returning:
            return []
        deleted_at = min(self.change_ids[result_id] for result_id in returning)
        added = (
            Change.objects.of_results()
            .additions()
            .filter(id__gt=deleted_at)
            .exclude(edit=self.edit)
        )
        added_at = dict(added.values_list("row_id", "id"))
        since: dict[tuple[Any, ...], dict[int, Result]] = defaultdict(dict)
        for result_id, stored in results_in(Match.objects.filter(id__in=added.values("row_id"))):
            since[stored.lineup][result_id] = stored
        found = []
        for result_id, result in returning.items():
            others = since.get(result.lineup, {})
            for other_id, other in others.items():
                is_later = added_at[other_id] > self.change_ids[result_id]
                if is_later and same_game.may_be(result, other):
                    self.repeated.append((result, other_id))
                    del others[other_id]
                    found.append(result_id)
                    break
        return found

    def _earlier(self, change: Change, now: Result | None) -> Result | None:
        """Return the result with the change taken back, and later changes left alone."""
        before, after = change.result_before, change.result_after
        if not before:
            after = after and after._replace(game=self.game_today(after.game, change.edit_id))
            edited = now and after and _as_played(now) != _as_played(after)
            # An import goes as a whole, or it could never be made again.
            if edited and not self.is_import(change.edit_id):
                raise Refused(_corrected_since(change), change)
            return None
        earlier = now or before
        if after:
            fields = reverted(change, before._asdict(), after._asdict(), now and now._asdict())
            earlier = earlier._replace(**fields)
        if not earlier.disputed:
            earlier = earlier.undisputed()
        if not (now and now.game == earlier.game):
            earlier = earlier._replace(game=self.game_today(earlier.game, change.edit_id))
        if earlier.event and not (now and now.event == earlier.event):
            event = self.event_today(earlier.event, earlier.game, change.edit_id)
            earlier = earlier._replace(event=event)
        return earlier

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
                put_player(self.edit, gone, last, slugs)
        return stand_ins


def _as_played(result: Result) -> Result:
    return result.without_metadata()._replace(event="", round=None)


def _corrected_since(change: Change) -> str:
    who = Change.objects.of_row(Kind.RESULT, change.row_id).last_author_name()
    message = _("The result stays, since %(who)s has corrected it. An admin can delete it.")
    return message % {"who": who or _("someone")}
