"""The wall display."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.boards import challenge, events, headlines, result_lists, titles
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, ladder_page
from ladder.templatetags.formatting import period_name
from ladder.tonight import night as nights
from ladder.tonight.page import address_of
from ladder.tonight.shown_boards import shown_boards
from ladder.web import parameters
from ladder.web.sharing import SharedLink
from ratings import boards
from ratings.boards import Board

# A screen on its side shows half of these.
ROWS = 20
RECENT = 6
# By URL name.
BOARDS = ("standings", "season", "challenge")


@ladder_page
def wall(scope: Scope) -> HttpResponse:
    asked = parameters.choice(scope.request, "board", BOARDS)
    shown = asked or BOARDS[0]
    event = events.event_at(slug) if (slug := scope.request.GET.get("event")) else None
    scope = events.on_ladder_of(scope, event) if event else scope
    night = None if asked or scope.is_another_day else _night_on(scope)
    board, event_rows = Board([], []), []
    address = scope.addresses.page("event", event.slug) if event else scope.addresses.page(shown)
    if event:
        table = events.table_of(event, scope.data.roster, scope.as_of)
        name, headline, event_rows = event.name, headlines.by_points(table), table.rows[:ROWS]
    elif shown == "challenge":
        scope = challenge.on_a_challenge_ladder(scope)
        board, name = scope.challenge_ladder.board, _("Challenge ladder")
        headline = challenge.headline(scope)
    elif shown == "season":
        period = titles.period_of(scope, titles.seasons_of(scope))
        board, _replay = titles.board_of(scope, period)
        name = _("Season %(period)s") % {"period": period_name(period)}
        headline = headlines.by_rating(board, final=period.last_day < scope.titles_before)
    else:
        board = boards.standings(
            scope.data.replay, scope.day, scope.rules.gate, with_retired=scope.is_past()
        )
        name, headline = _(scope.system.name), headlines.by_rating(board)
    return render_ladder(
        scope,
        "boards/parts/wall.html" if getattr(scope.request, "htmx", False) else "boards/wall.html",
        title=_("Wall display"),
        description=headline,
        board_name=name,
        # It names its game even while that is the only one, so that it stays on it.
        own_address=scope.addresses.changed(**(scope.ladder.parameters if scope.ladders else {})),
        night=night,
        boards=night and shown_boards(night, scope.data.roster)[0],
        waiting=night and [scope.data.roster[player] for player in night.waiting],
        rows=(board.rows + board.unranked)[:ROWS],
        event_rows=event_rows,
        shared_link=SharedLink.to(scope.request, address_of(night.game) if night else address),
        recent=result_lists.latest(scope, RECENT),
    )


def _night_on(scope: Scope) -> nights.Night | None:
    """While games are being played, the pairings take the standings' place."""
    playing = [night for night in nights.load_all() if night.open_boards]
    return nights.most_fitting(playing, scope.ladder.game)
