"""Note a game's old name on its edit. Until now a rename was a move of all its results.

Such a move counts as a rename if it emptied the game, into a name that had never been used.
"""

from typing import Any

from django.db import migrations, models


def note_renames(apps: Any, schema_editor: Any) -> None:
    edits = apps.get_model("trail", "Edit").objects
    changes = apps.get_model("trail", "Change").objects.filter(kind="result")
    in_use = set(apps.get_model("ladder", "Match").objects.values_list("game", flat=True))
    standing = changes.filter(edit__action="change", edit__undone_by=None)
    moves = standing.values_list("edit", "before__game", "after__game").distinct()
    for edit, old, new in list(moves):
        if old == new or old in in_use:
            continue
        last_in_old = changes.filter(before__game=old).order_by("id").last().edit_id == edit
        if last_in_old and not changes.filter(edit__lt=edit, after__game=new).exists():
            # SQLite gives a name that is all digits as a number.
            edits.filter(pk=edit).update(action="rename", renamed=[str(old), str(new)])
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("trail", "0009_one_form_of_sheet_note")]

    operations = [
        migrations.AddField("edit", "renamed", models.JSONField(null=True)),
        migrations.RunPython(note_renames),
        migrations.AddIndex(
            "edit",
            models.Index(
                name="edit_renamed", fields=["id"], condition=models.Q(renamed__isnull=False)
            ),
        ),
    ]
