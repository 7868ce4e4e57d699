"""Whom the entry form offers, and whom a typed name means."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from django.utils.translation import gettext as _

from ladder.models import SEATS, Match, Player
from ladder.text.names import name_key
from ladder.text.similar_names import NameMatcher
from ratings.results import Entrant

# So many fit a small phone with no scrolling.
IN_SIGHT = 8
MOST_OFFERED = 100
MOST_LIKELY = 5


def offered(active: Sequence[Entrant]) -> list[Entrant]:
    """Return two screenfuls of recent players, and then the rest.

    Each part goes by name, so that nobody's place shifts between results.
    """
    latest = Match.objects.latest_first().values_list(*SEATS)[:300]
    # The newest entries count too: they are the players at hand when old results are typed in.
    entered = Match.objects.order_by("-id").values_list(*SEATS)[:4]
    order = {player: at for at, player in enumerate(dict.fromkeys(chain(*entered, *latest)))}
    recent = sorted(active, key=lambda player: (order.get(player.id, len(order)), -player.id))
    parts = recent[:IN_SIGHT], recent[IN_SIGHT : 2 * IN_SIGHT], recent[2 * IN_SIGHT : MOST_OFFERED]
    return [player for part in parts for player in sorted(part, key=lambda player: player.sort_key)]


class KnownPlayers:
    """Give it `players_by_key()`, or `players_by_public_key()` for anyone outside the admin."""

    def __init__(self, by_key: Mapping[str, Player]) -> None:
        self.by_key = by_key

    def called(self, name: str) -> Player | None:
        player = self.by_key.get(name_key(name))
        # A former name may be a newcomer's now, so it is only likely.
        return player if player and player.is_called(name) else None

    def likely(self, name: str) -> list[Player]:
        """Return the players that a name may mean. The retired come last."""
        players = dict.fromkeys(self.by_key[key] for key in self._matcher.likely(name))
        return sorted(players, key=lambda player: player.retired)[:MOST_LIKELY]

    @cached_property
    def _matcher(self) -> NameMatcher:
        return NameMatcher(key for key, player in self.by_key.items() if not player.anonymised)


def has_retired(player: Player) -> str:
    return _("%(name)s has retired. An admin can bring them back, under Players.") % {
        "name": player
    }


def not_found(name: str, likely: Sequence[Player] = ()) -> str:
    message = _("There is no player %(name)s.") % {"name": name}
    if likely:
        message += " " + _("Did you mean %(name)s?") % {"name": _(" or ").join(map(str, likely))}
    return message
