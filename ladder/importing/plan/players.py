"""The players that an import adds or changes."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, NamedTuple

from ladder.importing.plan.names import IDS, Names
from ladder.models import Player
from ladder.trail.states import state_of


class PlayerPlan(NamedTuple):
    # None for a new player.
    old: Player | None
    new: Player


class Drafts(dict[int, Player]):
    """Players as they will be saved, by their ids. Each is made when it is first asked for."""

    def __init__(self, names: Names, added: Iterable[int]) -> None:
        super().__init__({player: Player(name=names.shown[player]) for player in added})
        self.names = names
        for written, is_rename in names.spellings.items():
            if player := self.of(written):
                player.name = written if is_rename else player.name
                # So that the next import needn't be told.
                player.answer_to([written])

    def __missing__(self, player_id: int) -> Player:
        return self.setdefault(player_id, copy(self.names.by_id[player_id]))

    def of(self, name: str) -> Player | None:
        """Return a name's player, unless they are new and have no part in what is saved."""
        player_id = self.names.id_of(name)
        return self[player_id] if player_id > 0 or player_id in self else None

    def give_ids(self, player: Player, traits: Mapping[str, Any]) -> None:
        for field in IDS:
            setattr(player, field, traits.get(field) or getattr(player, field))

    def plans(self) -> dict[int, PlayerPlan]:
        self._take_ids_from_earlier_holders()
        plans = {}
        for player_id, new in self.items():
            old = self.names.by_id.get(player_id)
            if not old or (state_of(old) != state_of(new) and not old.anonymised):
                plans[player_id] = PlayerPlan(old, new)
        return plans

    def _take_ids_from_earlier_holders(self) -> None:
        stored = self.names.by_id
        for field in IDS:
            given = {}
            for player_id, new in self.items():
                if getattr(new, field) != getattr(stored.get(player_id), field, ""):
                    given[getattr(new, field)] = player_id
            for player_id, old in stored.items():
                held = getattr(self.get(player_id, old), field)
                if held and given.get(held, player_id) != player_id:
                    setattr(self[player_id], field, "")
