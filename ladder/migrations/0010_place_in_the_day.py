"""Give each result a place in its day. It starts as its time, so the order stays as it was."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations, models

import ladder.models

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SINGLES, DOUBLES = (models.Q(partner_a__isnull=singles) for singles in (True, False))
IN_ORDER = ["played_on", "place", "id"]
REPLAYED = ["game", *IN_ORDER, "ranked", "walkover", "disputed", "result"]
SEATS = ["player_a", "partner_a", "player_b", "partner_b"]


def fill_places(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("ladder", "Match").objects.values_list("played_at", "id")
    places = [
        ((instant - EPOCH) // timedelta(microseconds=1), result_id)
        for instant, result_id in results.iterator()
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE ladder_match SET place = %s WHERE id = %s", places)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("ladder", "0009_two_roles")]

    operations = [
        migrations.RemoveIndex("match", "match_in_order"),
        migrations.RemoveIndex("match", "match_singles_replay"),
        migrations.RemoveIndex("match", "match_doubles_replay"),
        migrations.AddField("match", "place", models.BigIntegerField(null=True)),
        migrations.RunPython(fill_places),
        migrations.AlterField("match", "place", ladder.models.PlaceField(editable=False)),
        migrations.AddIndex("match", models.Index(name="match_in_order", fields=IN_ORDER)),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_singles_replay", fields=[*REPLAYED, *SEATS[:3]], condition=SINGLES
            ),
        ),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_doubles_replay", fields=[*REPLAYED, *SEATS], condition=DOUBLES
            ),
        ),
    ]
