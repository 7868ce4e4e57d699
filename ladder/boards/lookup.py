"""Finding the ladder and the players that an address names."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder.loader import EMPTY_LADDER, Ladder
from ladder.models import Player
from ladder.text.names import name_key, searchable
from ladder.web import parameters
from ladder.web.parameters import NotFound
from ratings.results import Entrant, Roster


def ladder(request: HttpRequest, ladders: list[Ladder]) -> Ladder:
    """Return the ladder that is asked for. `ladders` are the club's, most played first."""
    candidates = ladders or [EMPTY_LADDER]
    if slug := request.GET.get("game"):
        by_name = [
            candidate for candidate in candidates if name_key(candidate.game) == name_key(slug)
        ]
        candidates = [candidate for candidate in candidates if candidate.slug == slug] or by_name
        if not candidates:
            raise NotFound(
                _("This club has no results in “%(game)s”.") % {"game": slug[:100]}, "game"
            )
        candidates.sort(key=lambda candidate: candidate.doubles)
    if flag := parameters.choice(request, "doubles", ("0", "1")):
        doubles = flag == "1"
        fitting = [candidate for candidate in candidates if candidate.doubles == doubles]
        # Two quick taps can ask for a game and a size that don't go together.
        fitting = fitting or (candidates if getattr(request, "htmx", False) else [])
        return fitting[0] if fitting else candidates[0]._replace(doubles=doubles)
    return candidates[0]


def player(roster: Roster, text: str) -> Entrant:
    """Find a player by slug, or by name as typed into a picker. Former ones still work."""
    for entrant in roster.values():
        if entrant.slug == text:
            return entrant
    key = name_key(text)
    for entrant in roster.values():
        if name_key(entrant.name) == key:
            return entrant
    for former in Player.objects.exclude(former_names=[], former_slugs=[]):
        if text in former.former_slugs or key in map(name_key, former.former_names):
            return roster[former.pk]
    raise NotFound(_("There is no player “%(name)s” in this club.") % {"name": text[:100]})


def players_matching(roster: Roster, text: str) -> set[Entrant]:
    wanted = searchable(text)
    return {entrant for entrant in roster.values() if wanted in searchable(entrant.name)}
