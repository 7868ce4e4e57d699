"""Rendering a page that is about one ladder."""

from functools import cache
from typing import Any

from django.http import HttpResponse

from ladder.boards.navigation import Navigation
from ladder.boards.scope import Scope
from ladder.models import Match
from ladder.web.pages import render_page


def render_ladder(scope: Scope, template: str, **values: Any) -> HttpResponse:
    """Render a page about a ladder. `section` names its place in the bar, if that is another's."""
    values |= {
        "scope": scope,
        "addresses": scope.addresses,
        "navigation": Navigation(scope, values.get("period")),
        "club_has_results": Match.objects.exists,
        "club_has_events": cache(Match.with_byes.in_events().exists),
    }
    return render_page(scope.request, template, ladder=scope.ladder, **values)
