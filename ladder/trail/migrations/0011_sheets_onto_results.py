"""Move each import's list of results onto those results, with the row that each one had.

A result that is deleted gets them in its last version, so that its row stays away.
"""

import json
from typing import Any

from django.db import migrations, models

from ladder.text.names import name_digest

BATCH = 2000
ROW = (
    *("played_at", "player_a", "player_b", "result", "game", "partner_a", "partner_b", "ranked"),
    *("walkover", "white", "score", "variant", "board_size", "handicap", "moves", "timeout"),
    "disputed",
)


def _stands(edit_id: int, undone_by: dict[int, int]) -> bool:
    return edit_id not in undone_by or not _stands(undone_by[edit_id], undone_by)


def _rewrite_notes(edits: Any, undone_by: dict[int, int]) -> dict[int, int]:
    """Leave each note with its sheet's id and its answers. Return each result's sheet."""
    of_import: dict[int, int] = {}
    standing: dict[int, int] = {}
    undone: dict[int, int] = {}
    for edit in edits.filter(action="import").order_by("id").iterator(chunk_size=10):
        note, answers = edit.sheet, edit.sheet["answers"]
        sheet = min(
            (of_import.get(earlier, edit.id) for earlier in note["follows"]), default=edit.id
        )
        of_import[edit.id] = sheet
        for result_id in note["ids"]:
            (standing if _stands(edit.id, undone_by) else undone).setdefault(result_id, sheet)
        if zero_zero := answers.pop("zero_zero", ""):
            answers["meanings"] = {name_digest("score:0-0"): zero_zero}
        edit.sheet = {
            "id": sheet,
            "dated": note.get("dated", True),
            "unread": note.get("unread", []),
            "answers": answers,
        }
        edit.save(update_fields=["sheet"])
    return undone | standing


def _row(state: dict[str, Any]) -> str:
    return json.dumps({name: state[name] for name in ROW if name in state}, separators=(",", ":"))


def move_sheets(apps: Any, schema_editor: Any) -> None:
    edits = apps.get_model("trail", "Edit").objects
    changes = apps.get_model("trail", "Change").objects
    undone_by = dict(edits.filter(undoes__isnull=False).values_list("undoes", "id"))
    imports = edits.filter(action="import").values_list("id", flat=True)
    standing = {edit_id for edit_id in imports if _stands(edit_id, undone_by)}
    sheets = _rewrite_notes(edits, undone_by)
    ids = sorted(sheets)
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        rows: dict[int, str] = {}
        deletions = []
        for change in changes.filter(kind="result", row_id__in=batch).order_by("id"):
            rows.setdefault(change.row_id, _row(change.before or change.after))
            if not change.after:
                change.before |= {"sheet": sheets[change.row_id], "sheet_row": rows[change.row_id]}
                deletions.append(change)
            elif change.edit_id in standing:
                rows[change.row_id] = _row(change.after)
        changes.bulk_update(deletions, ["before"], batch_size=100)
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE ladder_match SET sheet = %s, sheet_row = %s WHERE id = %s",
                [(sheets[result_id], rows.get(result_id, ""), result_id) for result_id in batch],
            )
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("trail", "0010_renamed_games"), ("ladder", "0013_sheet_of_a_result")]

    operations = [
        migrations.RunPython(move_sheets),
        migrations.AddIndex(
            "change",
            models.Index(
                name="change_replaced", fields=["kind"], condition=models.Q(before__isnull=False)
            ),
        ),
    ]
