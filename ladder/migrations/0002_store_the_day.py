"""Give each result its day and its clock's offset, by the time zone in force."""

from typing import Any

from django.db import migrations, models

import ladder.models
from ladder import clock

SINGLES, DOUBLES = (models.Q(partner_a__isnull=singles) for singles in (True, False))
IN_ORDER = ["played_on", "played_at", "id"]
REPLAYED = ["game", *IN_ORDER, "ranked", "result", "player_a", "partner_a", "player_b"]


def store_days(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("ladder", "Match").objects.values_list("id", "played_at")
    moments = [(result_id, clock.local(instant)) for result_id, instant in results.iterator()]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE ladder_match SET played_on = %s, utc_offset = %s WHERE id = %s",
            ((moment.date(), clock.offset_of(moment), result_id) for result_id, moment in moments),
        )
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("ladder", "0001_initial")]

    operations = [
        migrations.RemoveIndex("match", "match_in_order"),
        migrations.RemoveIndex("match", "match_singles_replay"),
        migrations.RemoveIndex("match", "match_doubles_replay"),
        migrations.AddField("match", "played_on", models.DateField(null=True)),
        migrations.AddField("match", "utc_offset", models.IntegerField(null=True)),
        migrations.RunPython(store_days, migrations.RunPython.noop),
        migrations.AlterField(
            "match", "played_on", ladder.models.DayField(editable=False, verbose_name="date")
        ),
        migrations.AlterField("match", "utc_offset", models.IntegerField(editable=False)),
        migrations.AddIndex("match", models.Index(name="match_in_order", fields=IN_ORDER)),
        migrations.AddIndex(
            "match", models.Index(name="match_singles_replay", fields=REPLAYED, condition=SINGLES)
        ),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_doubles_replay", fields=[*REPLAYED, "partner_b"], condition=DOUBLES
            ),
        ),
    ]
