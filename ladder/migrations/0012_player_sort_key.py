from typing import Any

from django.db import migrations

from ladder.models.player import SortKeyField
from ladder.text.names import sort_key


def fill(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("ladder", "Player").objects
    for player_id, name in list(players.values_list("id", "name")):
        players.filter(id=player_id).update(sort_key=sort_key(name))


class Migration(migrations.Migration):
    dependencies = [("ladder", "0011_confirmations_and_claims")]

    operations = [
        migrations.AddField("player", "sort_key", SortKeyField(default="", editable=False)),
        migrations.AlterModelOptions(
            "player",
            {"ordering": ("sort_key",), "verbose_name": "player", "verbose_name_plural": "players"},
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
