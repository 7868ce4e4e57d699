"""The ranked lists, and the page of past champions."""

from datetime import date
from itertools import chain, groupby
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ladder import loader
from ladder.text.names import searchable
from ladder.views import downloads, headlines, parameters, result_lists
from ladder.views.layout import render_page
from ladder.views.scope import Link, Scope, page
from ratings import boards
from ratings.boards import Board, BoardRow, Title
from ratings.months import Month
from ratings.replay import Replay
from ratings.results import Results
from ratings.systems.elo import START, Elo

PAGE_SIZE = 50
SEARCH_FROM = 20
ASIDE_SIZE = 5


@page
def standings(scope: Scope) -> HttpResponse:
    board = boards.standings(scope.replay, scope.day, with_retired=scope.is_past())
    if downloads.wanted(scope):
        return _download(scope, "standings", board, scope.replay)
    return _show(
        scope,
        "pages/standings.html",
        board,
        title=_("All-Time Standings"),
        description=headlines.by_rating(board),
        nobody_established=board.unranked and all(row.provisional for row in chain(*board)),
        dormant_since=_dormant_since(scope),
        recent=result_lists.latest(scope, ASIDE_SIZE),
        month_leaders=_month_leaders(scope),
    )


def _dormant_since(scope: Scope) -> date | None:
    """The last day of play, once decay has taken a good part of everyone's lead."""
    results = scope.replay.results
    if not results:
        return None
    kept = scope.replay.after_idling(START + 100, (scope.day - results.day(-1)).days) - START
    return results.day(-1) if kept < 80 else None


def _month_leaders(scope: Scope) -> list[BoardRow]:
    results = scope.replay.results
    this_month = _month_replay(scope, results.within(results.span(scope.month)))
    return boards.monthly(this_month, with_retired=scope.is_past()).rows[:ASIDE_SIZE]


def _month_replay(scope: Scope, results: Results) -> Replay:
    return Replay(results, Elo(settings.RULES), scope.roster)


@page
def monthly(scope: Scope) -> HttpResponse:
    month = parameters.month(scope.request) or scope.month
    replay = _month_replay(scope, scope.results(month))
    board = boards.monthly(replay, with_retired=scope.is_past(month))
    if downloads.wanted(scope):
        return _download(scope, f"monthly-{month}", board, replay)
    return _show(
        scope,
        "pages/monthly.html",
        board,
        title=_("Monthly board, %(month)s") % {"month": date_format(month.first_day, "F Y")},
        description=headlines.by_rating(board, final=month < scope.month),
        last_title=None if board.rows else _last_title(scope, min(month, scope.month.plus(1))),
        **_stepper(scope, month),
    )


def _last_title(scope: Scope, before: Month) -> Title | None:
    # Nearly always it is the month before, which spares reading the whole history.
    for first in (before.plus(-1).first_day, None):
        results = loader.results(scope.ladder, first, scope.days(before.plus(-1))[1])
        if title := next(boards.titles(results, scope.roster, settings.RULES, before), None):
            return title
    return None


def _stepper(scope: Scope, month: Month | None) -> dict[str, Any]:
    if not month:
        return {}
    oldest = loader.matches(scope.ladder).values_list("played_on", flat=True).first()
    has_earlier = oldest and Month.of(oldest) < month
    return {
        "month": month,
        "earlier": scope.url(month=month.plus(-1)) if has_earlier else None,
        "later": scope.url(month=month.plus(1)) if month < scope.month else None,
    }


def _windows(scope: Scope, month: Month | None) -> list[Link]:
    return [
        Link(_("All time"), scope.url(month=None), not month),
        Link(_("By month"), scope.url(month=month or scope.month), bool(month)),
    ]


@page
def most_wins(scope: Scope) -> HttpResponse:
    month = parameters.month(scope.request)
    casual = parameters.choice(scope.request, "mode", ("ranked", "casual")) == "casual"
    board = boards.most_wins(
        scope.outcomes(month, ranked=not casual),
        scope.roster,
        gate=0 if casual else settings.RULES.gate,
        with_retired=scope.is_past(month),
    )
    if downloads.wanted(scope):
        return _download(scope, "most-wins", board)
    return _show(
        scope,
        "pages/most_wins.html",
        board,
        title=_("Most Wins, casual") if casual else _("Most Wins"),
        description=headlines.by_wins(board),
        casual=casual,
        modes=[
            Link(_("Ranked"), scope.url(mode=None), not casual),
            Link(_("Casual"), scope.url(mode="casual"), casual),
        ],
        windows=_windows(scope, month),
        **_stepper(scope, month),
    )


@page
def win_rate(scope: Scope) -> HttpResponse:
    month = parameters.month(scope.request)
    board = boards.win_rate(
        scope.outcomes(month), scope.roster, settings.RULES.gate, with_retired=scope.is_past(month)
    )
    if downloads.wanted(scope):
        return _download(scope, "win-rate", board)
    return _show(
        scope,
        "pages/win_rate.html",
        board,
        title=_("Best Win Rate"),
        description=headlines.by_win_rate(board),
        windows=_windows(scope, month),
        **_stepper(scope, month),
    )


@page
def champions(scope: Scope) -> HttpResponse:
    titles = list(boards.titles(scope.results(), scope.roster, settings.RULES, scope.month))
    if downloads.wanted(scope):
        columns = ("month", "player", "slug", "rating")
        rows = [
            dict(zip(columns, (str(title.month), one.name, one.slug, title.rating), strict=True))
            for title in titles
            for one in title.champions
        ]
        return downloads.download(scope, "champions", columns, rows)
    return render_page(
        scope.request,
        "pages/champions.html",
        scope=scope,
        section="/monthly/",
        title=_("Past champions"),
        page=parameters.page(scope.request, titles, 36),
        most_titles=boards.most_titles(titles)[:10],
    )


def _download(scope: Scope, name: str, board: Board, replay: Replay | None = None) -> HttpResponse:
    rows, unranked = ([downloads.row_fields(row, replay) for row in part] for part in board)
    return downloads.download(scope, name, downloads.row_columns(replay), rows, unranked=unranked)


def _show(scope: Scope, template: str, board: Board, **values: Any) -> HttpResponse:
    """Search and page the ranked and the unranked as one list."""
    everyone = found = board.rows + board.unranked
    if search := scope.request.GET.get("q", "").strip():
        wanted = searchable(search)
        found = [row for row in everyone if wanted in searchable(row.player.name)]
    shown = parameters.page(scope.request, found, PAGE_SIZE)
    return render_page(
        scope.request,
        template,
        scope=scope,
        page=shown,
        groups=[list(rows) for _ranked, rows in groupby(shown, key=lambda row: not row.rank)],
        ranked=bool(board.rows),
        search=search,
        searchable=search or len(everyone) > SEARCH_FROM,
        **values,
    )
