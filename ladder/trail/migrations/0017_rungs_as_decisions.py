"""Make each order or placement of rungs one decision, and take them off the players.

Every version of a player held all their placements. Going through those versions in order gives
each edit the decisions that it made, so that it can still be undone.
"""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.models import Q

from ladder.trail.migrations._deciding import Decisions

_OPENING = 0
_MOVED = ("placements", "start_rung")
_MOMENT = ("day", "place", "newest_result", "number")


class Ladders:
    """Everyone's placements, as the versions so far leave them."""

    def __init__(self, apps: Any) -> None:
        self.decisions = Decisions(apps, "rungs")
        self.placements: dict[int, list[Any]] = {}
        # Each player's starting rung and name.
        self.opening: dict[int, tuple[int, str]] = {}
        # The placements that were made together, by their moment and game, and then by player.
        self.groups: dict[Any, dict[int, list[Any]]] = defaultdict(dict)
        self.numbers: dict[Any, int] = {}
        self.touched: set[Any] = set()

    def take(self, player: int, state: Any) -> None:
        old, new = self.placements.get(player, []), state.get("placements", [])
        self.placements[player] = new
        # Nearly every version only adds to the list.
        if new[: len(old)] == old:
            old, new = [], new[len(old) :]
        for placement in old:
            self.groups[_key(placement)].pop(player, None)
        for placement in new:
            self.groups[_key(placement)].setdefault(player, []).append(placement)
        self.touched.update(map(_key, [*old, *new]))
        self.opening.pop(player, None)
        if state.get("start_rung"):
            self.opening[player] = state["start_rung"], state["name"].casefold()

    def documents(self) -> dict[int, Any]:
        """Return the decisions that may have changed since the last call."""
        found = {}
        # A renamed game's placements keep their numbers.
        emptied = {
            key[0]: key for key in self.touched if not self.groups[key] and key in self.numbers
        }
        for key in sorted(self.touched, key=lambda key: (bool(self.groups[key]), key)):
            if key not in self.numbers and key[0] in emptied:
                self.numbers[key] = self.numbers.pop(emptied.pop(key[0]))
            elif key not in self.numbers:
                self.numbers[key] = max(self.numbers.values(), default=0) + 1
            found[self.numbers[key]] = _document(self.groups[key])
        self.touched = set()
        seeded = sorted(self.opening, key=self.opening.__getitem__)
        if seeded or _OPENING in self.decisions.held:
            found[_OPENING] = {"rungs": [[self.opening[player][0], player] for player in seeded]}
        return found


def _key(placement: Any) -> tuple[Any, str]:
    return tuple(placement[name] for name in _MOMENT), placement["game"]


def _document(group: dict[int, list[Any]]) -> Any:
    made = [(player, placement) for player, own in group.items() for placement in own]
    if not made:
        return None
    rungs = sorted((placement["rung"], player) for player, placement in made if placement["rung"])
    is_from_the_top = not rungs or any(placement["in_order"] for _player, placement in made)
    moment, game = _key(made[0][1])
    return {
        "game": game,
        "moment": list(moment[:3]),
        "players": list(dict.fromkeys(player for _rung, player in rungs)),
        "rung": 1 if is_from_the_top else rungs[0][0],
        "taken_off": sorted(player for player, placement in made if not placement["rung"]),
    }


def decide_rungs(apps: Any, schema_editor: Any) -> None:
    ladders = Ladders(apps)
    changes = ladders.decisions.changes
    with_rungs = Q(before__has_any_keys=_MOVED) | Q(after__has_any_keys=_MOVED)
    ids = changes.filter(with_rungs, kind="player").order_by("edit", "id").values_list("edit", "id")
    for edit_id, own in groupby(list(ids), key=itemgetter(0)):
        # One at a time, since all of them may be more than memory holds.
        for _edit_id, change_id in own:
            change = changes.get(pk=change_id)
            ladders.take(change.row_id, change.after or {})
            _strip(change)
        for number, document in ladders.documents().items():
            default: Any = {"rungs": []} if number == _OPENING else None
            ladders.decisions.decide(edit_id, number, document, default)
    present = apps.get_model("ladder", "Player").objects.values("id", "name", *_MOVED)
    states = {player["id"]: player for player in present}
    for player in states.keys() | ladders.placements.keys():
        ladders.take(player, states.get(player, {}))
    for number, document in ladders.documents().items():
        ladders.decisions.settle(number, document)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def _strip(change: Any) -> None:
    was_a_change = change.before != change.after
    change.before, change.after = (
        state and {name: value for name, value in state.items() if name not in _MOVED}
        for state in (change.before, change.after)
    )
    if was_a_change and change.before == change.after:
        change.delete()
    else:
        change.save()


class Migration(migrations.Migration):
    dependencies = [("trail", "0016_sheets_as_decisions")]

    operations = [migrations.RunPython(decide_rungs)]
