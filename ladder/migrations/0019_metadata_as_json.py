"""Keep as JSON what was JSON, or a list with spaces, in a column of text. Past versions too."""

import json
from typing import Any

from django.db import migrations, models

FIELDS = ("confirmed_by", "settled_for", "claim", "sheet_row")
BATCH_SIZE = 2000


def _value(name: str, text: str) -> Any:
    if text == "never played":
        return {"played": False}
    return json.loads(text) if name in ("claim", "sheet_row") else text.split()


def convert_results(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("ladder", "Match").with_byes
    for name in FIELDS:
        results.filter(**{name: ""}).update(**{name: None})
    results.filter(claim="never played").update(claim=json.dumps(_value("claim", "never played")))
    for name in ("confirmed_by", "settled_for"):
        lists = results.filter(**{f"{name}__isnull": False}).values_list(name, "id")
        rows = [(json.dumps(text.split()), result_id) for text, result_id in lists]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE ladder_match SET {name} = %s WHERE id = %s", rows)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def convert_versions(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("trail", "Change").objects.filter(kind="result").order_by("id")
    for side in ("before", "after"):
        versions, last = changes.filter(**{f"{side}__has_any_keys": FIELDS}), 0
        while batch := list(versions.filter(id__gt=last).values_list(side, "id")[:BATCH_SIZE]):
            last = batch[-1][1]
            for version, _change_id in batch:
                version |= {name: _value(name, version[name]) for name in FIELDS if name in version}
            rows = [(json.dumps(version), change_id) for version, change_id in batch]
            with schema_editor.connection.cursor() as cursor:
                cursor.executemany(f'UPDATE trail_change SET "{side}" = %s WHERE id = %s', rows)
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("ladder", "0018_drop_rungs_from_players")]

    operations = [
        *(
            migrations.AlterField("match", name, models.TextField(null=True, editable=False))
            for name in FIELDS
        ),
        migrations.RunPython(convert_results),
        *(
            migrations.AlterField("match", name, models.JSONField(null=True, editable=False))
            for name in FIELDS
        ),
        migrations.RunPython(convert_versions),
    ]
