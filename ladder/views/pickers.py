"""The choices of a player picker."""

from typing import NamedTuple

from ladder.views.scope import Scope
from ratings.results import Entrant

# Past the first, a menu is too long to scroll and the picker becomes a name to type.
# The second bounds the page's size; any name can still be typed in full.
MENU_LIMIT = 350
SUGGESTION_LIMIT = 1000


class Picker(NamedTuple):
    players: list[Entrant]
    typed: bool


def picker(scope: Scope) -> Picker:
    players = list(scope.data.roster.values())
    if len(players) > SUGGESTION_LIMIT:
        played_by = scope.data.replay.results.played_by
        players.sort(key=lambda player: played_by(player.id)[-1:], reverse=True)
    return Picker(players[:SUGGESTION_LIMIT], typed=len(players) > MENU_LIMIT)
