"""Every result as a results file, in replay order."""

import csv
from typing import Any, Protocol

from django.utils import timezone

from ladder.clock import start_of
from ladder.models import SEATS, Match, Player
from ladder.spreadsheet import BYTE_ORDER_MARK, guarded

COLUMNS = (
    *("played_at", "player_a", "player_b", "result", "partner_a", "partner_b", "game", "ranked"),
    *("score", "variant", "board_size", "handicap", "moves", "timeout", "notes"),
)


class Output(Protocol):
    def write(self, text: str, /) -> Any: ...


def export(output: Output) -> None:
    players = Player.objects.in_bulk()
    # What the boards need to know of players, in columns that only such clubs get.
    extra = ["retired"] if any(player.retired for player in players.values()) else []
    if any(player.ogs_start_rating is not None for player in players.values()):
        extra += ["ogs_start_rating_a", "ogs_start_rating_b"]
    columns = [*COLUMNS, *extra]
    output.write(BYTE_ORDER_MARK)
    writer = csv.writer(output)
    writer.writerow(columns)
    for values in Match.objects.order_by("played_at", "id").values(*COLUMNS).iterator():
        row: dict[str, Any] = dict(values)
        seated = {seat: players[row[seat]] for seat in SEATS if row[seat]}
        moment = timezone.localtime(row["played_at"])
        date_only = row["played_at"] == start_of(moment.date())
        row["played_at"] = (moment.date() if date_only else moment).isoformat()
        row["result"] = int(row["result"]) if row["result"] in (0, 1) else row["result"]
        row["timeout"] = row["timeout"] or None
        row["retired"] = " ".join(seat for seat, player in seated.items() if player.retired)
        row |= {f"ogs_start_rating_{s}": seated[f"player_{s}"].ogs_start_rating for s in "ab"}
        row |= {seat: player.name for seat, player in seated.items()}
        writer.writerow([guarded(row[column]) for column in columns])
