"""What the API says of a result. It is kept by id, and names are filled in when it is sent."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from ladder.loading import rosters
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import Ladder
from ladder.models import SEATS, everyone
from ladder.models.records import Result
from ladder.web.sharing import SharedLink

Answer = dict[str, Any]
_FIELDS = (*SEATS, "result", "ranked", "walkover", "score", "game", "event", "round")


def about(result_id: int, result: Result) -> Answer:
    own = {name: getattr(result, name) for name in _FIELDS}
    return {"id": result_id, "played_at": result.day.isoformat(), **own}


def with_changes(result_id: int, result: Result) -> Answer:
    """`change_a` and `change_b` are as History has them."""
    changes: dict[int | None, Answer] = {}
    if result.is_rated:
        replay = LadderData.as_of(Ladder(result.game, result.doubles), result.day).replay
        position = replay.results.position_of(result_id, result.day)
        for player in result.players:
            move = replay.move(player, position)
            ratings = {"before": move.before.value, "after": move.after.value}
            changes[player] = {"player": player, **ratings, "change": move.change}
    return about(result_id, result) | {
        "change_a": changes.get(result.player_a, {}).get("change"),
        "change_b": changes.get(result.player_b, {}).get("change"),
        "changes": list(changes.values()),
    }


def named(request: HttpRequest, answer: Answer) -> Answer:
    """A player who has since been deleted has no name."""
    roster, successors = rosters.roster(), everyone.successors()

    def name(player: int | None) -> str | None:
        return roster[successors[player]].name if player in successors else None

    link = SharedLink.to(request, reverse("result", args=[answer["id"]]))
    shown = answer | {seat: name(answer[seat]) for seat in SEATS} | {"url": link.address}
    if "changes" in answer:
        shown["changes"] = [move | {"player": name(move["player"])} for move in answer["changes"]]
    return shown
