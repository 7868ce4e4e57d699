"""The page that explains the rules, with the club's own settings."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, ladder_page
from ladder.club import club_settings
from ladder.loading.ladders import challenge_ladders
from ladder.models.sizes import club_has
from ladder.nostr.signing import club_authority, npub


@ladder_page
def rules(scope: Scope) -> HttpResponse:
    authority = club_authority()
    return render_ladder(
        scope,
        "boards/rules.html",
        title=_("How the ladder works"),
        challenge_ladders=challenge_ladders(scope.ladders),
        this_season=scope.rules.seasons and scope.rules.seasons.containing(scope.today),
        time_zone=club_settings.current().time_zone,
        authority=authority and npub(authority.key),
        has_walkovers=club_has("walkover"),
        relays=settings.NOSTR_RELAYS,
        doubles_systems=[_(system.name) for system in scope.rules.systems_for(team_size=2)],
    )
