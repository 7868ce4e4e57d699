"""The rules, in the club's own settings."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.models import Match
from ladder.nostr.signing import club_authority, npub
from ladder.views.layout import render_page
from ladder.views.scope import Scope, page
from ratings.decay import decayed
from ratings.systems import glicko2, ogs
from ratings.systems.elo import START, expected_score

EXAMPLE_RATING = 1500
EXAMPLE_GAPS = (400, 200, 100, 0, -100, -200, -400)
EXAMPLE_WEEKS = (0, 1, 2, 4, 8, 12, 25)


@page
def rules(scope: Scope) -> HttpResponse:
    authority = club_authority()
    club = settings.RULES
    odds = {gap: expected_score(START, START + gap) for gap in EXAMPLE_GAPS}
    idle = [club.grace_days + 7 * weeks for weeks in EXAMPLE_WEEKS]
    return render_page(
        scope.request,
        "pages/rules.html",
        scope=scope,
        title=_("How the ladder works"),
        time_zone=settings.TIME_ZONE,
        stakes=[(gap, own, club.k * (1 - own), -club.k * own) for gap, own in odds.items()],
        decay=[(days, decayed(EXAMPLE_RATING, days, club)) for days in idle],
        authority=authority and npub(authority.key),
        has_walkovers=Match.objects.filter(walkover=True).exists(),
        relays=settings.NOSTR_RELAYS,
        decay_percent=club.decay_rate * 100,
        k_table=list(ogs.K_BELOW.items()),
        doubtful_above=glicko2.DOUBTFUL_ABOVE,
    )
