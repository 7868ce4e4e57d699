"""The club's games: those that have results, and those that its settings or events name."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from functools import cached_property

from django.utils.text import capfirst

from ladder.club import club_settings, decisions, events, rungs
from ladder.config import per_game, sports
from ladder.config.sports import Sport
from ladder.models import everyone
from ladder.models.game_names import FIRST_GAME, GameNames
from ladder.text.names import loose_key, name_key, tidy
from ladder.trail.models import Edit, Kind


@dataclass
class Game:
    """What has been decided of a game. Only Rename and Merge leave an old name behind."""

    name: str
    # The latest comes first. Settings may still know the game by one of these.
    former_names: list[str] = field(default_factory=list)
    # Of the games that were merged into it. Old links and sheets follow these too.
    merged_names: list[str] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.former_names


def decided() -> dict[int, Game]:
    return {number: Game(**game) for number, game in decisions.all_of(Kind.GAME).items()}


def names_of(name: str) -> tuple[str, ...]:
    """Return a game's name, and then any that it had before."""
    return next((game.names for game in decided().values() if game.name == name), (name,))


def old_names() -> dict[str, str]:
    """Return each name that was given up, with its game. Of two, the last renamed wins."""
    return {
        name: game.name
        for game in decided().values()
        for name in (*game.former_names, *game.merged_names)
    }


def rename(edit: Edit, old: str, new: str, *, is_merge: bool = False) -> None:
    """Leave one game under the new name, which both names lead to."""
    games = decided()
    numbers = {game.name: number for number, game in games.items()}
    kept_name, other_name = (new, old) if is_merge else (old, new)
    kept, other = (games.get(numbers.get(name, 0), Game(name)) for name in (kept_name, other_name))
    former = [name for name in kept.names if name != new]
    merged = [
        name for name in (*kept.merged_names, *other.names, *other.merged_names) if name != new
    ]
    # In a rename, the other is a game that has lost all its results.
    if is_merge or other_name in numbers:
        _decide(edit, numbers.get(other_name), other, None)
    _decide(edit, numbers.get(kept_name), kept, Game(new, former, merged))


def _decide(edit: Edit, number: int | None, before: Game, after: Game | None) -> None:
    number = number or decisions.next_number(Kind.GAME)
    decisions.decide(edit, Kind.GAME, number, asdict(after) if after else None, asdict(before))


def _among(name: str, names: Iterable[str]) -> str | None:
    listed = list(names)
    if name in listed:
        return name
    alike = (other for key in (name_key, loose_key) for other in listed if key(other) == key(name))
    return next(alike, None)


class Games:
    """It lives for one request."""

    def __init__(self, played: Sequence[str] | None = None) -> None:
        """`played` are the games that have results, most played first, if those are at hand."""
        self.played = GameNames().names if played is None else played

    @cached_property
    def listed(self) -> list[str]:
        """Those of GAMES, as they are called now."""
        played = {per_game.writable(game): game for game in self.played}
        names = (played.get(name, name) for name in sports.games_in(club_settings.current().games))
        return list(dict.fromkeys(self._found(name, self.played) or name for name in names))

    @cached_property
    def names(self) -> list[str]:
        """All of them in order. A club that has none yet gets those that are named elsewhere."""
        if known := [*self.listed, *self.played, *(event.game for event in events.running())]:
            return list(dict.fromkeys(known))
        club = club_settings.current()
        named = [*per_game.parse(club.challenge_reach), *per_game.parse(club.rating_system)]
        named += [game for player in everyone.extras() for game in player.start_ratings]
        named += [placement.game for placement in rungs.placements().values()]
        renamed = self.old_names.values()
        present = (self._found(name, renamed) or str(capfirst(name)) for name in named if name)
        return list({loose_key(name): name for name in present}.values())

    @property
    def home(self) -> str:
        return self.names[0] if self.names else ""

    def _found(self, name: str, games: Iterable[str]) -> str | None:
        if game := _among(name, games):
            return game
        return self.old_names.get(_among(name, self.old_names) or "")

    @cached_property
    def old_names(self) -> dict[str, str]:
        return old_names()

    def called(self, name: str) -> str | None:
        """Return the game that has this name now, however it is spaced or capitalised."""
        return _among(name, self.names)

    def meant_by(self, name: str) -> str:
        """Return the game that has or once had this name, or else the name for a new one."""
        if not tidy(name):
            return self.played[0] if self.played else self.home or FIRST_GAME
        return self._found(name, self.names) or tidy(name)

    def resembling(self, name: str) -> str | None:
        """Return the game that a new name may be a slip for, or an old name of."""
        keys = {loose_key(game): game for game in self.names}
        close = get_close_matches(loose_key(name), keys, n=1, cutoff=0.8)
        return self._found(name, self.names) or (keys[close[0]] if close else None)

    def sport(self, game: str) -> Sport:
        return sports.sport_of(names_of(game), club_settings.current().games)
