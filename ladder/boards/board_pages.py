"""What every ranked list shares: search, paging and downloads."""

from itertools import groupby
from typing import Any

from django.http import HttpResponse

from ladder.boards import downloads, lookup
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope
from ladder.web import parameters
from ratings.boards import Board
from ratings.replay import Replay

PAGE_SIZE = 50
# So many more may join the last page, which keeps a club of 80 on one.
PAGE_SLACK = 30


def download_board(
    scope: Scope, name: str, board: Board, replay: Replay | None = None, *, value_column: str = ""
) -> HttpResponse:
    """Answer `format=` with each player's rank and record.

    Given the replay, the rows have ratings too. A board that ranks by anything else names a column
    for its value.
    """
    own = [value_column] if value_column else []
    rows, unranked = (
        [downloads.row_fields(row, replay) | dict.fromkeys(own, row.value) for row in part]
        for part in board
    )
    columns = [*downloads.row_columns(replay), *own]
    return downloads.download(scope, name, columns, rows, unranked=unranked)


def render_board(scope: Scope, template: str, board: Board, **values: Any) -> HttpResponse:
    """Search and page the ranked and the unranked as one list."""
    everyone = found = board.rows + board.unranked
    elsewhere = []
    if search := scope.request.GET.get("q", "").strip():
        matching = lookup.players_matching(scope.data.roster, search)
        unlisted = matching - {row.player for row in everyone}
        found = [row for row in everyone if row.player in matching]
        elsewhere = [player for player in scope.data.roster.values() if player in unlisted]
    shown = parameters.page(scope.request, found, PAGE_SIZE, slack=PAGE_SLACK)
    return render_ladder(
        scope,
        template,
        page=shown,
        groups=[list(rows) for _ranked, rows in groupby(shown, key=lambda row: not row.rank)],
        ranked=bool(board.rows),
        search=search,
        searchable=bool(search or everyone),
        elsewhere=elsewhere[:PAGE_SIZE],
        any_decay=any(row.decayed for row in shown),
        **{"section": "standings"} | values,
    )
