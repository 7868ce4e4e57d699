"""Make each sheet's answers a decision. They were a note on each of its imports."""

from typing import Any

from django.db import migrations

from ladder.trail.migrations._deciding import Decisions


def decide_sheets(apps: Any, schema_editor: Any) -> None:
    sheets = Decisions(apps, "sheet")
    results = apps.get_model("ladder", "Match").with_byes
    in_use = set(results.values_list("sheet", flat=True).distinct())
    chain_from = {chain[0]: chain for chain in sheets.chains().values()}
    for edit in sheets.edits.filter(sheet__isnull=False).order_by("id"):
        note, (_import, *undos) = edit.sheet, chain_from[edit.id]
        earlier = sheets.held.get(note["id"])
        document = {
            "dated": note["dated"],
            "answers": note["answers"],
            "imported_at": edit.at.isoformat(),
            "accepted": note.get("accepted", []),
        }
        sheets.decide(edit.id, note["id"], document)
        if len(undos) % 2 and note["id"] not in in_use:
            sheets.decide(undos[-1], note["id"], earlier)
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("trail", "0015_events_as_decisions")]

    operations = [migrations.RunPython(decide_sheets)]
