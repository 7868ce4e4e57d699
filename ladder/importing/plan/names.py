"""Who each name in a file is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from django.utils.translation import gettext as _

from ladder.importing.refusals import Refusal
from ladder.importing.values.meanings import Glossary
from ladder.models import Player
from ladder.models.player import ANY_NAME
from ladder.text.names import given_first, name_digest, name_key, tidy
from ladder.trail.successors import deleted_players

IDS = ("fide_id", "federation_id")


class Names:
    """The players that a file's names stand for. One who is new has an id below zero.

    An answer about a name is "player" for the name as it stands, "nobody", or else "same" or
    "rename" with a colon and the name that is meant.
    """

    def __init__(self, players: Mapping[str, Player], glossary: Glossary) -> None:
        """`players` are the club's, by the key of each name that they have or had."""
        self.glossary = glossary
        self.by_id = {player.pk: player for player in players.values()}
        self.shown = {player.pk: player.name for player in self.by_id.values()}
        # For an id, the other players who once went by that name.
        self.namesakes: dict[int, list[int]] = defaultdict(list)
        self._erased: dict[str, list[tuple[date, int]]] = defaultdict(list)
        for player in self.by_id.values():
            for digest, last_day in player.erased_names.items():
                self._erased[digest].append((date.fromisoformat(last_day), player.pk))
            for name in player.former_names:
                if (holder := players[name_key(name)]) != player:
                    self.namesakes[holder.pk].append(player.pk)
        self._known = {name_key(given_first(key)): players[key] for key in players} | {**players}
        self._deleted = {name_key(last["name"]): one for one, last in deleted_players().items()}
        self._new: dict[str, int] = {}
        # By the keys of names as written, the answers that read them as others.
        self._meant: dict[str, str] = {}
        # Each such name as written, and whether the player is to take it.
        self.spellings: dict[str, bool] = {}
        for name, answer in glossary.answers.about("name").items():
            self.take(name, answer)
        self.id_of, self._digest_of = cache(self._id_of), cache(name_digest)

    def take(self, name: str, answer: str) -> None:
        how, _colon, meant = answer.partition(":")
        holder = self._known.get(key := name_key(name))
        if name_key(meant) == key:
            # It is their own name after all, and no longer another player's old one.
            if holder and holder.name_key != key:
                del self._known[key]
        elif meant:
            if how == "rename" and holder and holder.name_key == key and holder != self.find(meant):
                raise Refusal(_("There is already a player called %(name)s.") % {"name": holder})
            self._meant[key], self.spellings[tidy(name)] = tidy(meant), how == "rename"

    def find(self, name: str) -> Player | None:
        return self._known.get(name_key(name)) or self._known.get(name_key(given_first(name)))

    def is_erased(self, name: str) -> bool:
        return self._digest_of(name) in self._erased

    def has_been_here(self, name: str) -> bool:
        return self.is_erased(name) or name_key(name) in self._deleted

    def ids_on(self, names: Sequence[str], day: date | None) -> list[int]:
        if not self._erased:
            return list(map(self.id_of, names))
        return [self._id_on(name, day) for name in names]

    def _id_on(self, name: str, day: date | None) -> int:
        """An anonymised player's name is theirs only up to their last game."""
        for last_day, owner in sorted(self._erased.get(self._digest_of(name), ())):
            if day <= last_day if day else not self.find(name):
                return owner
        return self.id_of(name)

    def _id_of(self, name: str) -> int:
        name = self._meant.get(name_key(name), name)
        # The name that is meant may be a new one, which is itself read as another.
        name = name if self.find(name) else self._meant.get(name_key(name), name)
        if player := self.find(name):
            return player.pk
        newcomer = self._new.setdefault(key := name_key(name), -1 - len(self._new))
        self.shown.setdefault(newcomer, name)
        nameless = [owner for _last_day, owner in self._erased.get(ANY_NAME, ())]
        self.namesakes[newcomer] = [*nameless, *filter(None, [self._deleted.get(key)])]
        return newcomer
