"""The club's games: those that have results, and those that its settings name."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from django.conf import settings
from django.utils.text import capfirst

from ladder.config import per_game, sports
from ladder.config.sports import Sport
from ladder.models import everyone
from ladder.models.game_names import FIRST_GAME, GameNames
from ladder.text.names import loose_key, name_key, tidy
from ladder.trail.renames import Renames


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
        self.renames = Renames()

    @cached_property
    def listed(self) -> list[str]:
        """Those of GAMES, as they are called now."""
        names = sports.games_in(settings.GAMES)
        return list(dict.fromkeys(self._found(name, self.played) or name for name in names))

    @cached_property
    def names(self) -> list[str]:
        """All of them in order. A club that has none yet gets those that are named elsewhere."""
        if self.listed or self.played:
            return list(dict.fromkeys([*self.listed, *self.played]))
        named = [*per_game.parse(settings.CHALLENGE_REACH), *per_game.parse(settings.RATING_SYSTEM)]
        for player in everyone.extras():
            named += [
                *player.start_ratings,
                *(placement["game"] for placement in player.placements),
            ]
        return list({loose_key(name): str(capfirst(name)) for name in named if name}.values())

    @property
    def home(self) -> str:
        return self.names[0] if self.names else ""

    def _found(self, name: str, games: Iterable[str]) -> str | None:
        if game := _among(name, games):
            return game
        old_names = self.renames.old_names()
        return old_names.get(_among(name, old_names) or "")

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
        return sports.sport_of([game, *self.renames.earlier_names(game)], settings.GAMES)
