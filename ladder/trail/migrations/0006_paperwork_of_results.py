"""Work out each result's paperwork from the trail.

It goes onto the result, and into each of its past versions, so that undo and restore keep it.
"""

import json
from datetime import datetime
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F, Max

BATCH = 2000
SEATS = ("player_a", "partner_a", "player_b", "partner_b")
TIMES = ("entered_at", "disputed_at", "corrected_at")
SOURCES = ("entered_by", "disputed_by", "settled_for")
State = dict[str, Any]


def _source(edit: Any) -> str:
    if edit.action == "import":
        return "sheet"
    if edit.player_id:
        return f"player:{edit.player_id}"
    return f"account:{edit.author_id}" if edit.author_id else ""


def _what_happened(state: State) -> State:
    return {name: state[name] for name in state if name not in ("notes", "game", "disputed")}


class Paperwork:
    """Follows one result through its changes."""

    def __init__(self) -> None:
        self.now: State = {}
        self.last_dispute: State = {}
        # For each edit, the fields that it set, as they were before.
        self.replaced: dict[int, State] = {}

    def follow(self, edit: Any, before: State | None, after: State | None) -> None:
        if not self.now:
            self.now = {"entered_at": edit.at.isoformat(), "entered_by": _source(edit)}
        elif before and after:
            fields = self.replaced.get(edit.undoes_id) or self._set_by(edit, before, after)
            self.replaced[edit.id] = {name: self.now.get(name) for name in fields}
            self.now = {name: value for name, value in (self.now | fields).items() if value}

    def _set_by(self, edit: Any, before: State, after: State) -> State:
        fields: State = {}
        if edit.action == "dispute":
            self.last_dispute = {"disputed_at": edit.at.isoformat(), "disputed_by": _source(edit)}
        if after.get("disputed") and not before.get("disputed"):
            fields |= self.last_dispute | {"settled_for": None}
        if before.get("disputed") and not after.get("disputed"):
            fields |= {"disputed_at": None, "disputed_by": None}
            if edit.action in ("uphold", "change"):
                players = [f"player:{before[seat]}" for seat in SEATS if seat in before]
                fields["settled_for"] = " ".join(players)
        if edit.action == "change" and _what_happened(before) != _what_happened(after):
            fields["corrected_at"] = edit.at.isoformat()
        return fields


def _json(state: State | None, paperwork: State) -> str | None:
    return json.dumps(state | paperwork, separators=(",", ":")) if state else None


def _columns(paperwork: State, connection: Any) -> list[Any]:
    times = [
        datetime.fromisoformat(paperwork[name]) if name in paperwork else None for name in TIMES
    ]
    return [
        *map(connection.ops.adapt_datetimefield_value, times),
        *(paperwork.get(name, "") for name in SOURCES),
    ]


def fill_paperwork(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    # For a result that was written round the trail.
    apps.get_model("ladder", "Match").objects.update(entered_at=F("played_at"))
    edits = apps.get_model("trail", "Edit").objects.defer("sheet").in_bulk()
    changes = apps.get_model("trail", "Change").objects.filter(kind="result")
    last_id = changes.aggregate(last=Max("row_id"))["last"] or 0
    assignments = ", ".join(f"{name} = %s" for name in (*TIMES, *SOURCES))
    for first in range(1, last_id + 1, BATCH):
        batch = changes.filter(row_id__gte=first, row_id__lt=first + BATCH).order_by("row_id", "id")
        versions, results = [], []
        for result_id, its_changes in groupby(batch, key=lambda change: change.row_id):
            paperwork = Paperwork()
            for change in its_changes:
                before = _json(change.before, paperwork.now)
                paperwork.follow(edits[change.edit_id], change.before, change.after)
                versions.append((before, _json(change.after, paperwork.now), change.id))
            results.append((*_columns(paperwork.now, connection), result_id))
        with connection.cursor() as cursor:
            cursor.executemany(
                'UPDATE trail_change SET "before" = %s, "after" = %s WHERE id = %s', versions
            )
            cursor.executemany(f"UPDATE ladder_match SET {assignments} WHERE id = %s", results)
    # PostgreSQL alters no table while checks on it are pending.
    connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("trail", "0005_players_as_authors"), ("ladder", "0008_facts_on_the_models")]

    operations = [migrations.RunPython(fill_paperwork)]
