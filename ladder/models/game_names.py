"""How the club spells its games."""

from collections import Counter

from ladder.models.sizes import ladder_sizes
from ladder.text.names import name_key, tidy

FIRST_GAME = "General"


class GameNames:
    """The club's games, most played first. A game keeps the spelling it was first given."""

    def __init__(self, sizes: Counter[str] | None = None) -> None:
        """`sizes` can leave results out, so that a game can be respelt by changing them all."""
        if sizes is None:
            sizes = Counter()
            for (game, _doubles), size in ladder_sizes().items():
                sizes[game] += size
        self.names = sorted(sizes, key=lambda game: (-sizes[game], game))
        self._by_key = {name_key(game): game for game in reversed(self.names)}

    def spelling(self, game: str) -> str:
        game = tidy(game) or (self.names[0] if self.names else FIRST_GAME)
        return self._by_key.setdefault(name_key(game), game)
