"""The wall display."""

import segno
from django.http import HttpResponse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from ladder.views import headlines, result_lists
from ladder.views.layout import render_ladder
from ladder.views.scope import Scope, ladder_page
from ratings import boards

# A screen on its side shows half of these.
ROWS = 20
RECENT = 6


@ladder_page
def wall(scope: Scope) -> HttpResponse:
    board = boards.standings(
        scope.data.replay, scope.day, scope.rules.gate, with_retired=scope.is_past()
    )
    address = scope.request.build_absolute_uri(scope.addresses.page("standings"))
    code = segno.make_qr(address).svg_inline(omitsize=True, light="#fff", border=3)
    return render_ladder(
        scope,
        "parts/wall.html" if getattr(scope.request, "htmx", False) else "pages/wall.html",
        title=_("Wall display"),
        description=headlines.by_rating(board),
        rows=(board.rows + board.unranked)[:ROWS],
        # Only paths: the address itself is not in the markup.
        code=mark_safe(code),
        recent=result_lists.latest(scope, RECENT),
    )
