"""Any board as JSON or CSV, from the same rows."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.utils.http import content_disposition_header

from ladder.boards.scope import Scope
from ladder.text.spreadsheet import BYTE_ORDER_MARK, guarded
from ratings.boards import BoardRow
from ratings.replay import Replay
from ratings.results import Entrant, Record

Fields = dict[str, Any]
RECORD_COLUMNS = ("player", "slug", "games", "wins", "draws", "losses", "win_rate")


def wanted(scope: Scope) -> bool:
    return bool(scope.request.GET.get("format"))


def download(
    scope: Scope, name: str, columns: Sequence[str], rows: list[Fields], **more: Any
) -> HttpResponse:
    """JSON holds everything. CSV holds the rows, then any unranked ones, under `columns`."""
    if scope.request.GET["format"] == "json":
        body = {"game": scope.ladder.game, "doubles": scope.ladder.doubles, "as_of": scope.day}
        response: HttpResponse = JsonResponse(body | {"rows": rows} | more)
    else:
        response = HttpResponse(BYTE_ORDER_MARK, content_type="text/csv; charset=utf-8")
        doubles = "-doubles" if scope.ladder.doubles else ""
        filename = f"{scope.ladder.slug}{doubles}-{name}.csv"
        response["Content-Disposition"] = content_disposition_header(True, filename) or ""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(columns)
        for row in rows + more.get("unranked", []):
            writer.writerow([guarded(row.get(column)) for column in columns])
        response.write(text.getvalue())
    response["Cache-Control"] = "private, no-cache"
    return response


def record_fields(player: Entrant, record: Record) -> Fields:
    counts = record.games, record.wins, record.draws, record.losses, record.win_rate
    return dict(zip(RECORD_COLUMNS, (player.name, player.slug, *counts), strict=True))


def row_columns(replay: Replay | None) -> tuple[str, ...]:
    ratings = ("rating", "earned", "peak", *replay.system.columns) if replay else ()
    ratings += ("grade",) if replay and replay.has_go_ranks else ()
    return ("rank", *RECORD_COLUMNS, *ratings, "opponents_needed")


def row_fields(row: BoardRow, replay: Replay | None) -> Fields:
    fields = {"rank": row.rank} | record_fields(row.player, row.record)
    if replay and (standing := row.standing):
        system, peak = replay.system, replay.peak(row.player.id)
        fields |= {"rating": standing.current, "earned": standing.earned.value, "peak": peak}
        fields |= zip(system.columns, system.column_values(standing.state), strict=True)
        fields |= {"grade": standing.earned.label} if replay.has_go_ranks else {}
    return fields | {"opponents_needed": row.needs}
