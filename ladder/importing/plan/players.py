"""Matching the names in a file to the club's players."""

from collections import defaultdict
from datetime import date
from functools import cache

from ladder.club.event_list import Events
from ladder.club.games import Games
from ladder.importing.values.rows import ParsedRow
from ladder.models import Player
from ladder.models.game_names import GameNames
from ladder.models.player import ANY_NAME
from ladder.models.records import Result
from ladder.text.names import loose_key, name_digest, name_key
from ladder.trail.successors import deleted_players


class FilePlayers:
    """Turns a file's rows into results. A name that is nobody's yet gets an id below zero."""

    def __init__(self, players: dict[str, Player], undated_lines: set[int]) -> None:
        self.undated = undated_lines
        self.players = players
        everyone = set(self.players.values())
        self.names = {player.pk: player.name for player in everyone}
        # For an id, the other players who once went by that name.
        self.namesakes: dict[int, list[int]] = defaultdict(list)
        self._new: dict[str, int] = {}
        self._erased: dict[str, list[tuple[date, int]]] = defaultdict(list)
        for player in everyone:
            for digest, last_day in player.erased_names.items():
                self._erased[digest].append((date.fromisoformat(last_day), player.pk))
            for name in player.former_names:
                if (holder := self.players[name_key(name)]) != player:
                    self.namesakes[holder.pk].append(player.pk)
        self.anonymised = {player.pk for player in everyone if player.anonymised}
        self._deleted = {name_key(last["name"]): one for one, last in deleted_players().items()}
        played = GameNames()
        self.games = Games(played.names)
        self._spelling = cache(played.spelling)
        self._digest_of = cache(name_digest)
        self.id_of = cache(self._id_of)
        self.game_today = cache(self._game_today)
        self.events = Events()
        self._new_events: dict[tuple[str, str], str] = {}
        self.event_today = cache(self._event_today)

    def result_of(self, row: ParsedRow) -> Result:
        """Return the row as a result. Its game is blank unless the row names one."""
        a, b = ([self._player(name, row) for name in side] for side in (row.a, row.b))
        details = row.outcome._asdict() | row.details
        del details["against"]
        if "game" in details:
            details["game"] = self.game_today(details["game"])
        return Result.between(a, b, row.played_at, **details)

    def _game_today(self, game: str) -> str:
        """Return a game as the club spells it now. Blank is the most played."""
        return self._spelling(self.games.meant_by(game))

    def _event_today(self, name: str, game: str) -> str:
        """Return an event as the club calls it now. A new one keeps its first spelling."""
        name = self.events.meant_by(name, game)
        if self.events.called(name, game):
            return name
        return self._new_events.setdefault((loose_key(name), game), name)

    def _player(self, name: str, row: ParsedRow) -> int:
        """Find a name's player. An anonymised name is theirs only up to their last game."""
        for last_day, owner in (
            sorted(self._erased.get(self._digest_of(name), ())) if self._erased else ()
        ):
            undated = row.line.number in self.undated
            if name_key(name) not in self.players if undated else row.played_at.date() <= last_day:
                return owner
        return self.id_of(name)

    def _id_of(self, name: str) -> int:
        if player := self.players.get(key := name_key(name)):
            return player.pk
        newcomer = self._new.setdefault(key, -1 - len(self._new))
        self.names.setdefault(newcomer, name)
        nameless = [owner for _last_day, owner in self._erased.get(ANY_NAME, ())]
        self.namesakes[newcomer] = [*nameless, *filter(None, [self._deleted.get(key)])]
        return newcomer
