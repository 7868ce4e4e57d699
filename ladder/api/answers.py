"""What the API says of a result."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from ladder.loading import rosters
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import Ladder
from ladder.models import SEATS
from ladder.models.records import Result
from ladder.web.sharing import SharedLink

_FIELDS = ("result", "ranked", "walkover", "score", "game", "event", "round")


def about(request: HttpRequest, result_id: int, result: Result) -> dict[str, Any]:
    roster = rosters.roster()
    seated = {seat: getattr(result, seat) for seat in SEATS}
    return {
        "id": result_id,
        "played_at": result.day.isoformat(),
        **{seat: player and roster[player].name for seat, player in seated.items()},
        **{name: getattr(result, name) for name in _FIELDS},
        "url": SharedLink.to(request, reverse("result", args=[result_id])).address,
    }


def with_changes(request: HttpRequest, result_id: int, result: Result) -> dict[str, Any]:
    """`change_a` and `change_b` are as History has them."""
    changes: dict[int | None, dict[str, Any]] = {}
    if result.is_rated:
        replay = LadderData.as_of(Ladder(result.game, result.doubles), result.day).replay
        position = replay.results.position_of(result_id, result.day)
        for player in result.players:
            move = replay.move(player, position)
            ratings = {"before": move.before.value, "after": move.after.value}
            changes[player] = {"player": move.player.name, **ratings, "change": move.change}
    return about(request, result_id, result) | {
        "change_a": changes.get(result.player_a, {}).get("change"),
        "change_b": changes.get(result.player_b, {}).get("change"),
        "changes": list(changes.values()),
    }
