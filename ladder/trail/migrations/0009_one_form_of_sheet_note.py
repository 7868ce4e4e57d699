"""Give the first release's imports the note that later ones have.

That release noted the ids of a sheet without dates, and nothing of any other. It read neither
colours nor variants from a club's own sheet.
"""

from typing import Any

from django.db import migrations

UNREAD = ["variant", "white"]


def write_notes(apps: Any, schema_editor: Any) -> None:
    old = set()
    for edit in apps.get_model("trail", "Edit").objects.filter(action="import").order_by("id"):
        if not isinstance(edit.sheet, dict):
            old.add(edit.id)
            edit.sheet = _note(edit)
        elif not old.isdisjoint(edit.sheet["follows"]):
            edit.sheet["unread"] = UNREAD
        edit.save(update_fields=["sheet"])
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


def _note(edit: Any) -> dict[str, Any]:
    note = {"answers": {"columns": []}, "follows": [], "unread": UNREAD}
    if edit.sheet:
        return note | {"ids": edit.sheet, "dated": False}
    added = edit.changes.filter(kind="result").order_by("id").values_list("row_id", flat=True)
    return note | {"ids": list(added), "whole": False}


class Migration(migrations.Migration):
    dependencies = [("trail", "0008_drop_what_has_moved")]

    operations = [migrations.RunPython(write_notes)]
