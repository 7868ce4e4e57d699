"""The ranked lists, and the page of past champions."""

from datetime import date
from itertools import chain

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder import loader
from ladder.templatetags.formatting import period_name
from ladder.views import downloads, headlines, parameters, result_lists
from ladder.views.board_pages import download_board, render_board
from ladder.views.layout import render_ladder
from ladder.views.navigation import Link, period_address, period_kinds, period_stepper
from ladder.views.scope import Scope, ladder_page
from ratings import boards
from ratings.boards import BoardRow, Title
from ratings.periods import MONTHS, Period

ASIDE_SIZE = 5


@ladder_page
def standings(scope: Scope) -> HttpResponse:
    board = boards.standings(
        scope.data.replay, scope.day, scope.rules.gate, with_retired=scope.is_past()
    )
    if downloads.wanted(scope):
        return download_board(scope, "standings", board, scope.data.replay)
    return render_board(
        scope,
        "pages/standings.html",
        board,
        title=_("All-Time Standings"),
        description=headlines.by_rating(board),
        nobody_rated=board.unranked and all(row.provisional for row in chain(*board)),
        dormant_since=_dormant_since(scope),
        recent=result_lists.latest(scope, ASIDE_SIZE),
        month_leaders=_month_leaders(scope),
    )


def _dormant_since(scope: Scope) -> date | None:
    """Return the last day of play, once decay has taken a good part of everyone's lead."""
    results = scope.data.replay.results
    if not results:
        return None
    last_played = results.day(-1)
    return last_played if scope.system.share_kept((scope.day - last_played).days) < 0.8 else None


def _month_leaders(scope: Scope) -> list[BoardRow]:
    results = scope.data.replay.results
    this_month = results.within(results.span(MONTHS.containing(scope.day)))
    replay = boards.period_replay(this_month, scope.data.roster, scope.rules)
    return boards.period_board(replay, scope.rules.gate).rows[:ASIDE_SIZE]


@ladder_page
def monthly(scope: Scope) -> HttpResponse:
    period = parameters.period(scope.request) or MONTHS.containing(scope.day)
    replay = boards.period_replay(scope.data.results(period), scope.data.roster, scope.rules)
    board = boards.period_board(replay, scope.rules.gate)
    if downloads.wanted(scope):
        return download_board(scope, f"monthly-{period}", board, replay)
    last_title = None if board.rows else _last_title(scope, period)
    return render_board(
        scope,
        "pages/monthly.html",
        board,
        title=_("Monthly board, %(month)s") % {"month": period_name(period)},
        description=headlines.by_rating(board, final=period.last_day < scope.titles_before),
        last_title=last_title,
        last_title_address=last_title and period_address(scope, last_title.period),
        **period_stepper(scope, period),
    )


def _last_title(scope: Scope, before: Period) -> Title | None:
    latest = min(before.previous, before.kind.containing(scope.day))
    # Nearly always it is the period before, which spares reading the whole history.
    for first in (latest.first_day, None):
        results = loader.results(scope.ladder, first, scope.data.days(latest)[1])
        titles = boards.titles(
            results, scope.data.roster, scope.rules, before.kind, before.first_day
        )
        if title := next(titles, None):
            return title
    return None


@ladder_page
def most_wins(scope: Scope) -> HttpResponse:
    period = parameters.period(scope.request)
    casual = parameters.choice(scope.request, "mode", ("ranked", "casual")) == "casual"
    board = boards.most_wins(
        scope.data.undated_results(period, ranked=not casual),
        scope.data.roster,
        gate=0 if casual else scope.rules.gate,
        with_retired=scope.is_past(period),
    )
    if downloads.wanted(scope):
        return download_board(scope, "most-wins", board)
    return render_board(
        scope,
        "pages/most_wins.html",
        board,
        title=_("Most Wins, casual") if casual else _("Most Wins"),
        description=headlines.by_wins(board),
        casual=casual,
        modes=[
            Link(_("Ranked"), scope.addresses.changed(mode=None), not casual),
            Link(_("Casual"), scope.addresses.changed(mode="casual"), casual),
        ],
        period_kinds=period_kinds(scope, period),
        **period_stepper(scope, period),
    )


@ladder_page
def win_rate(scope: Scope) -> HttpResponse:
    period = parameters.period(scope.request)
    board = boards.win_rate(
        scope.data.undated_results(period),
        scope.data.roster,
        scope.rules.gate,
        with_retired=scope.is_past(period),
    )
    if downloads.wanted(scope):
        return download_board(scope, "win-rate", board)
    return render_board(
        scope,
        "pages/win_rate.html",
        board,
        title=_("Best Win Rate"),
        description=headlines.by_win_rate(board),
        period_kinds=period_kinds(scope, period),
        **period_stepper(scope, period),
    )


@ladder_page
def champions(scope: Scope) -> HttpResponse:
    titles = list(
        boards.titles(
            scope.data.results(), scope.data.roster, scope.rules, MONTHS, scope.titles_before
        )
    )
    if downloads.wanted(scope):
        columns = ("month", "player", "slug", "rating")
        rows = [
            dict(zip(columns, (str(title.period), one.name, one.slug, title.rating), strict=True))
            for title in titles
            for one in title.champions
        ]
        return downloads.download(scope, "champions", columns, rows)
    return render_ladder(
        scope,
        "pages/champions.html",
        section="standings",
        title=_("Past champions"),
        page=parameters.page(scope.request, titles, 36),
        most_titles=boards.most_titles(titles)[:10],
    )
