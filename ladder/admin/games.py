"""The Games page: the club's games, with Rename and Merge."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ladder.admin import descriptions
from ladder.admin.common import author, render_admin
from ladder.club.games import Games
from ladder.config import sports
from ladder.models import Match
from ladder.models.game_names import FIRST_GAME
from ladder.recording import games as renaming
from ladder.recording.refusals import Refused
from ladder.web.access import CORRECT
from ladder.web.idempotency import idempotent_post


class ListedGame(NamedTuple):
    name: str
    # Blank for a game that has the usual forms.
    sport: str
    results: int
    # The games that it could be merged into.
    others: list[str]


@permission_required(CORRECT, raise_exception=True)
@idempotent_post
def games_page(request: HttpRequest) -> HttpResponse:
    games = Games()
    if request.method == "POST":
        _rename(request, games)
        return redirect("admin:games")
    counts = dict(Match.objects.values_list("game").annotate(Count("id")))
    listed = [
        ListedGame(
            name,
            "" if games.sport(name) == sports.OTHER else _(games.sport(name).label),
            counts.get(name, 0),
            [other for other in games.played if other != name],
        )
        for name in games.names
    ]
    return render_admin(
        request,
        "admin/games.html",
        title=pgettext("what a club plays", "Games"),
        games=listed,
        order=", ".join(_as_in_the_setting(name, games.sport(name)) for name in games.names),
    )


def _as_in_the_setting(name: str, sport: sports.Sport) -> str:
    """Return a game's part of GAMES, with its sport unless the name alone gives that."""
    return name if sports.sport_of([name], setting="") == sport else f"{name}:{sport.key}"


def _rename(request: HttpRequest, games: Games) -> None:
    old, merged_into = request.POST.get("game", ""), request.POST.get("into", "")
    is_merge = "merge" in request.POST
    new = merged_into if is_merge else request.POST.get("name", "")
    # Each button does only what it says, whatever has changed since the page was drawn.
    other = games.called(new)
    if is_merge != (other in games.played and other != old):
        taken = _("There is a game called %(game)s already. To make the two one, use Merge.")
        gone = _("This club has no results in “%(game)s”.")
        messages.error(request, (gone if is_merge else taken) % {"game": other or new})
        return
    try:
        messages.success(request, descriptions.summary(renaming.rename(author(request), old, new)))
    except Refused as refusal:
        messages.error(request, str(refusal))


def unnamed_game(request: HttpRequest) -> str:
    """Return the stand-in name, if the club's one game has it and this account can mend that."""
    return FIRST_GAME if request.user.has_perms(CORRECT) and Games().played == [FIRST_GAME] else ""
