"""Whom the entry form offers, and whom a typed name means."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import chain

from django.utils.translation import gettext as _

from ladder.models import SEATS, Match, Player
from ladder.text.names import name_key, name_search, tidy
from ratings.results import Entrant

# So many fit a small phone with no scrolling.
IN_SIGHT = 8
MOST_OFFERED = 100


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


def named(typed: str, known: Mapping[str, Player]) -> Player:
    """Return the player of this name, or else an unsaved one."""
    player = known.get(name_key(typed))
    # A former name may be a newcomer's now, so it is only suggested.
    return player if player and player.is_called(typed) else Player(name=tidy(typed))


def likely(name: str, known: Mapping[str, Player]) -> list[str]:
    """Return the names of the active players whom a name that is nobody's may mean."""
    names = {key: str(one) for key, one in known.items() if not one.retired}
    close = [*filter(name_search(name), names)][:3] or get_close_matches(name_key(name), names)
    return list(dict.fromkeys(names[key] for key in close))


def has_retired(player: Player) -> str:
    return _("%(name)s has retired. An admin can bring them back, under Players.") % {
        "name": player
    }


def not_found(name: str, known: Mapping[str, Player]) -> str:
    """Return the message for a name that is nobody's, with any likely players."""
    message = _("There is no player %(name)s.") % {"name": name}
    if others := _(" or ").join(likely(name, known)):
        message += " " + _("Did you mean %(name)s?") % {"name": others}
    return message
