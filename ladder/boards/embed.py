"""A small board for another site's frame. It reads no cookie, and sets none."""

from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from ladder.boards import summaries
from ladder.boards.scope import scope_of
from ladder.club import club_settings
from ladder.storage import transactions
from ladder.web import pages, parameters
from ladder.web.access import passcode_exempt
from ladder.web.middleware import content_security_policy
from ladder.web.parameters import BadParameter, NotFound

USUAL_ROWS, MOST_ROWS = 10, 100


@passcode_exempt
@xframe_options_exempt
@require_safe
def embed(request: HttpRequest) -> HttpResponse:
    """Its errors are its own too, since the site's error page can't be framed."""
    if club_settings.current().passcode:
        return _framed(403, problem=_("This table is for the club’s members only."))
    try:
        with transactions.snapshot():
            rows = parameters.count(request, "rows", MOST_ROWS) or USUAL_ROWS
            summary = summaries.asked_for(scope_of(request))
            lines = list(islice(summary.lines, rows))
            # There is no room to say why some are unranked, so they show only while all are.
            ranked = [line for line in lines if line.rank]
            lines = ranked or lines
            has_go_ranks = any(line.go_rank for line in lines)
            values = {"summary": summary, "lines": lines, "has_go_ranks": has_go_ranks}
            return _framed(200, **values, addresses=summary.scope.addresses, **summary.drawing)
    except BadParameter as problem:
        return _framed(400, problem=problem)
    except NotFound as problem:
        return _framed(404, problem=problem)


def _framed(status: int, **values: Any) -> HttpResponse:
    sites = club_settings.current().embed_sites
    ancestors = " ".join(["'self'", *sites]) if sites else "*"
    return HttpResponse(
        render_to_string("boards/embed.html", pages.context(None) | values),
        status=status,
        headers={
            "Content-Security-Policy": content_security_policy(ancestors),
            "Cache-Control": "no-cache",
        },
    )
