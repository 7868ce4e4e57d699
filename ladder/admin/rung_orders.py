"""The orders that an admin can start a challenge ladder from: by rating, or as pasted."""

import re
from math import inf

from django.utils.translation import gettext as _

from ladder.loading.ladder_data import LadderData
from ladder.models.player import players_by_key
from ladder.recording.refusals import Refused
from ladder.text.names import given_first, name_key, tidy

_NUMBERING = re.compile(r"^\d+[.):]?\s+")


def by_rating(data: LadderData, on_the_ladder: list[int]) -> list[int]:
    """Return this game's players, best first. Those with no rating keep their order, last."""
    replay = data.replay
    rated = [
        player.id
        for player in data.roster.values()
        if replay.results.played_by(player.id)
        or player.start_rating is not None
        or player.start_rank is not None
    ]
    ratings = {player: replay.system.value(replay.track(player)[-1]) for player in rated}
    known = {player: rating for player, rating in ratings.items() if rating is not None}
    players = dict.fromkeys([*on_the_ladder, *rated])
    active = [player for player in players if not data.roster[player].retired]
    return sorted(active, key=lambda player: -known.get(player, -inf))


def as_pasted(text: str) -> list[int]:
    """Return the players that the lines name. A line may start with its number."""
    known = players_by_key()
    order: list[int] = []
    problems = []
    for line in filter(None, map(tidy, text.splitlines())):
        name = line if name_key(line) in known else _NUMBERING.sub("", line)
        player = known.get(name_key(name)) or known.get(name_key(given_first(name)))
        if not player:
            problems.append(_("No player is called “%(name)s”.") % {"name": name})
        elif player.retired:
            problems.append(_("%(name)s has retired.") % {"name": player})
        elif player.pk in order:
            problems.append(_("%(name)s is in the list twice.") % {"name": player})
        else:
            order.append(player.pk)
    if problems or not order:
        raise Refused(" ".join(problems) or _("Paste the names, one on each line."))
    return order
