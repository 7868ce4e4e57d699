"""The wall display."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.views import headlines, result_lists
from ladder.views.layout import render_ladder
from ladder.views.scope import Scope, ladder_page
from ladder.web.sharing import SharedLink
from ratings import boards

# A screen on its side shows half of these.
ROWS = 20
RECENT = 6


@ladder_page
def wall(scope: Scope) -> HttpResponse:
    board = boards.standings(
        scope.data.replay, scope.day, scope.rules.gate, with_retired=scope.is_past()
    )
    return render_ladder(
        scope,
        "parts/wall.html" if getattr(scope.request, "htmx", False) else "pages/wall.html",
        title=_("Wall display"),
        description=headlines.by_rating(board),
        rows=(board.rows + board.unranked)[:ROWS],
        code=SharedLink.to(scope.request, scope.addresses.page("standings")).code,
        recent=result_lists.latest(scope, RECENT),
    )
