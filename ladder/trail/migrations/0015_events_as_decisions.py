"""Give each planned or renamed event a decision.

Plans were rows in the table of sessions, and old names were worked out from results' versions.
"""

import json
import zlib
from collections.abc import Iterator
from math import comb
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations

from ladder.trail.migrations._deciding import Decisions

Key = tuple[str, str, bool]

_KINDS = {"swiss": "swiss", "all": "all-play-all"}
_NIGHT_FIELDS_GONE = ("last_request", "edit_id", "plan_id")


def decide_events(apps: Any, schema_editor: Any) -> None:
    events = Decisions(apps, "event")
    results = apps.get_model("ladder", "Match").with_byes.exclude(event="")
    rows = results.values_list("id", "event", "game", "partner_a")
    event_of = {row_id: (name, game, bool(partner)) for row_id, name, game, partner in rows}
    wanted: dict[Key, dict[str, Any]] = {}
    numbers: dict[Key, int] = {}

    def document(key: Key) -> dict[str, Any]:
        numbers.setdefault(key, len(numbers) + 1)
        return wanted.setdefault(key, _blank(key))

    for old, row_id in _names_given_up(events.changes):
        if (key := event_of.get(row_id)) and old != key[0]:
            document(key)["former_names"].insert(0, old)

    sessions = apps.get_model("sessions", "Session").objects
    tickets = sessions.filter(session_key__startswith="event-")
    plan_numbers = {}
    for plan in map(_unchecked, tickets.order_by("expire_date")):
        key = plan["name"], plan["game"], False
        games = results.filter(event=plan["name"], game=plan["game"], partner_a=None)
        # A plan with neither was only a name that had been typed.
        if not (plan["fixtures"] or games.exists()):
            continue
        document(key).update(
            _decided(
                plan, set(games.values_list("player_a", "player_b")), _seeds(apps, plan["game"])
            )
        )
        plan_numbers[plan["id"]] = numbers[key]
    tickets.delete()
    for night in sessions.filter(session_key__startswith="night-"):
        _point_at_decisions(night, plan_numbers)

    for edit_id, change in _renames(events):
        version = change.after
        key = event_of.get(change.row_id) or (
            version["event"],
            version["game"],
            "partner_a" in version,
        )
        plan = document(key)
        events.held[numbers[key]] = plan | {"name": change.before["event"]}
        events.decide(edit_id, numbers[key], plan | {"name": version["event"]})
    in_use = set(event_of.values())
    for key, plan in wanted.items():
        events.settle(numbers[key], plan if key in in_use or plan["fixtures"] else None)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def _blank(key: Key) -> dict[str, Any]:
    blank: dict[str, Any] = dict(zip(("name", "game", "doubles"), key, strict=True))
    for name in ("former_names", "tie_breaks", "entrants", "withdrawn", "fixtures"):
        blank[name] = []
    blank |= dict.fromkeys(("kind", "city", "federation", "arbiter"), "")
    return blank | {"rounds": None, "has_own_pairings": False, "is_finished": False}


def _seeds(apps: Any, game: str) -> dict[int, int]:
    """Number the players as the TRF did: by starting rating, and then by name."""

    def strength(player: Any) -> tuple[float, str]:
        own = (
            value
            for name, value in player.start_ratings.items()
            if name.casefold() == game.casefold()
        )
        return -round(next(own, 0)), player.sort_key

    players = sorted(apps.get_model("ladder", "Player").objects.all(), key=strength)
    return {player.id: number for number, player in enumerate(players, 1)}


def _decided(
    plan: Any, results: set[tuple[int, int | None]], numbers: dict[int, int]
) -> dict[str, Any]:
    """Return what a plan says of its event. `results` has the two players of each."""
    met = {frozenset(pair) for pair in results if all(pair)}
    seated = {player for pair in results for player in pair if player}
    paired = seated | {player for _round, a, b, _colours in plan["fixtures"] for player in (a, b)}
    # A Swiss in which everyone had met was ranked as an all play all, and keeps its table.
    has_all_met = bool(met) and len(met) == comb(len(paired), 2)
    entrants = paired | {*plan["entrants"]} - {*plan["outsiders"]}
    return {
        "kind": "all-play-all" if has_all_met else _KINDS[plan["system"]],
        "entrants": sorted(entrants, key=lambda player: numbers.get(player, 0)),
        "withdrawn": sorted(paired & {*plan["outsiders"]}),
        "fixtures": plan["fixtures"],
        "has_own_pairings": True,
        "is_finished": plan["is_over"],
    }


def _names_given_up(changes: Any) -> list[tuple[str, int]]:
    """Return each name that results have left for another, with the last result to leave it."""
    moves = changes.filter(kind="result", before__has_key="event", after__has_key="event")
    versions = moves.order_by("id").values_list("row_id", "before", "after").iterator()
    last = {old["event"]: row_id for row_id, old, new in versions if old["event"] != new["event"]}
    return list(last.items())


def _renames(events: Decisions) -> Iterator[tuple[int, Any]]:
    """Yield each rename of an event, and each undo of one, with the first result that it moved."""
    renames = set(events.edits.filter(action="event_name").values_list("id", flat=True))
    for edit_id, chain in events.chains().items():
        if chain[0] in renames:
            moved = events.changes.filter(edit=edit_id, kind="result").order_by("id")[:1]
            yield from ((edit_id, change) for change in moved)


def _unchecked(ticket: Any) -> Any:
    """Read a ticket whatever its age and signature, so that a new SECRET_KEY loses no plan."""
    payload = ticket.session_data.partition(":")[0]
    packed = signing.b64_decode(payload.removeprefix(".").encode())
    return json.loads(zlib.decompress(packed) if payload.startswith(".") else packed)


def _point_at_decisions(ticket: Any, plan_numbers: dict[str, int]) -> None:
    """Also give a night that 0.2.0 began the fields that it has had since."""
    if not (night := SessionStore().decode(ticket.session_data)):
        return
    for board in night["boards"]:
        board.setdefault("day", night["day"])
        if number := plan_numbers.get(board.get("plan_id")):
            board |= {"event_id": number, "round": 0}
    # An event's rounds are no longer the night's.
    del night["left_out"][max((board["round"] for board in night["boards"]), default=0) :]
    night.pop("event_round", None)
    for part in (night, *night["boards"]):
        for name in _NIGHT_FIELDS_GONE:
            part.pop(name, None)
    ticket.session_data = SessionStore().encode(night)
    ticket.save()


class Migration(migrations.Migration):
    dependencies = [
        ("trail", "0014_games_as_decisions"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(decide_events)]
