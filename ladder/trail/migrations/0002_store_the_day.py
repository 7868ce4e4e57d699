"""Write each result's time on the trail as the club's clock showed it, by the zone in force."""

import json
from datetime import datetime
from typing import Any

from django.db import migrations

from ladder import clock

BATCH = 2000


def _local(state: dict[str, Any] | None) -> str | None:
    if not state:
        return None
    moment = clock.local(datetime.fromisoformat(state["played_at"]))
    return json.dumps(state | {"played_at": moment.isoformat()}, separators=(",", ":"))


def store_days(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("trail", "Change").objects.filter(kind="result").order_by("id")
    last = 0
    with schema_editor.connection.cursor() as cursor:
        while batch := list(
            changes.filter(id__gt=last).values_list("before", "after", "id")[:BATCH]
        ):
            cursor.executemany(
                'UPDATE trail_change SET "before" = %s, "after" = %s WHERE id = %s',
                [(_local(before), _local(after), change_id) for before, after, change_id in batch],
            )
            last = batch[-1][-1]
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("trail", "0001_initial"), ("ladder", "0002_store_the_day")]

    operations = [migrations.RunPython(store_days)]
