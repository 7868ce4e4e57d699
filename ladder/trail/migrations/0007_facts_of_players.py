"""Put on each player what was kept in the trail and in sessions: merges, anonymising, phones."""

import json
import zlib
from collections import defaultdict
from datetime import datetime
from itertools import groupby
from typing import Any

from django.core.signing import b64_decode
from django.db import migrations
from django.db.models import Max, Q

SEATS = ("player_a", "partner_a", "player_b", "partner_b")


def fill_merges(apps: Any, schema_editor: Any) -> None:
    """Follow the merges and their undoings. Past versions get the ids too, for undo's sake."""
    changes = apps.get_model("trail", "Change").objects.filter(kind="player").order_by("id")
    merged: dict[int, list[int]] = defaultdict(list)
    for _edit, of_one_edit in groupby(changes, key=lambda change: change.edit_id):
        together = list(of_one_edit)
        earlier = {change.row_id: merged[change.row_id] for change in together}
        for change in together:
            family = [change.row_id, *merged[change.row_id]]
            if change.successor:
                merged[change.successor] = [*merged[change.successor], *family]
            elif not change.before:
                for kept in earlier.keys() - {change.row_id}:
                    if change.row_id in merged[kept]:
                        merged[kept] = [other for other in merged[kept] if other not in family]
        for change in together:
            before, after = earlier[change.row_id], merged[change.row_id]
            if change.before and before:
                change.before["merged_ids"] = before
            if change.after and after:
                change.after["merged_ids"] = after
            if before or after:
                change.save()
    players = apps.get_model("ladder", "Player").objects
    present = set(players.values_list("id", flat=True))
    for kept, ids in merged.items():
        if gone := [other for other in ids if other not in present]:
            players.filter(pk=kept).update(merged_ids=gone)


def fill_anonymised(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("trail", "Change").objects
    erasures = changes.filter(edit__action="anonymise").values("row_id")
    for player in apps.get_model("ladder", "Player").objects.filter(id__in=erasures):
        player.anonymised = True
        # The first release kept no digest of the name, so any name may be theirs.
        if not player.erased_names and (last_day := _last_day(apps, player.pk)):
            player.erased_names = {"*": last_day}
        player.save(update_fields=["anonymised", "erased_names"])


def _last_day(apps: Any, player_id: int) -> str:
    """Return the latest day of any result that they have or once had, or "" if there is none."""
    seated = Q(*((seat, player_id) for seat in SEATS), _connector=Q.OR)
    once_seated = Q(*((f"before__{seat}", player_id) for seat in SEATS), _connector=Q.OR)
    past = apps.get_model("trail", "Change").objects.filter(once_seated, kind="result")
    days = [datetime.fromisoformat(change.before["played_at"]).date() for change in past]
    present = apps.get_model("ladder", "Match").objects.filter(seated)
    if last := present.aggregate(last=Max("played_on"))["last"]:
        days.append(last)
    return str(max(days, default=""))


def fill_sign_ins(apps: Any, schema_editor: Any) -> None:
    """A name is claimed if a phone is signed in to it, or if one ever did anything under it."""
    tickets = apps.get_model("sessions", "Session").objects.filter(
        session_key__startswith="device-"
    )
    phones = defaultdict(list)
    for ticket in tickets.order_by("expire_date"):
        phones[_unverified(ticket.session_data)["player"]].append(
            ticket.session_key.removeprefix("device-")
        )
    tickets.delete()
    authors = set(apps.get_model("trail", "Edit").objects.values_list("player_id", flat=True))
    for player in apps.get_model("ladder", "Player").objects.all():
        has_acted = not authors.isdisjoint([player.pk, *player.merged_ids])
        if player.pk in phones or (has_acted and not player.anonymised):
            player.joined, player.phones = True, phones[player.pk]
            player.save(update_fields=["joined", "phones"])
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def _unverified(signed: str) -> Any:
    """Read a session without its secret. Under a new one the phone is lost, but not the name."""
    payload = signed.partition(":")[0]
    data = b64_decode(payload.removeprefix(".").encode())
    return json.loads(zlib.decompress(data) if payload.startswith(".") else data)


class Migration(migrations.Migration):
    dependencies = [("trail", "0006_paperwork_of_results"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(fill_merges),
        migrations.RunPython(fill_anonymised),
        migrations.RunPython(fill_sign_ins),
    ]
