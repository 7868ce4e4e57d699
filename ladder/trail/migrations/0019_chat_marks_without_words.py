"""Take the finished words, which hold names, out of each chat's mark.

A waiting post is put into words again. A night's gains can't be, so the admin is told of the loss.
"""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def drop_words(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    # The API's keys and the forms' are kept with their results now.
    for kind in ("apikey-", "told-"):
        sessions.filter(session_key__startswith=kind).delete()
    for ticket in sessions.filter(session_key__startswith="mark-"):
        if not (mark := SessionStore().decode(ticket.session_data)):
            continue
        outbox, lost = mark.pop("outbox"), len(mark.pop("extras"))
        is_gains = bool(outbox) and outbox[0].partition("\n")[0].endswith(":")
        # One that was being sent may have arrived.
        if is_gains or mark["is_sending"]:
            lost += 1
        elif outbox:
            mark["post_edits"] = [mark["edit_id"]]
        if lost:
            mark |= {"lost": mark["lost"] + lost, "lost_at": timezone.now().timestamp()}
        mark |= {"is_sending": False, "not_before": 0, "tries": 0, "failure": ""}
        ticket.session_data = SessionStore().encode(mark)
        ticket.save()


class Migration(migrations.Migration):
    dependencies = [("trail", "0018_drop_renames_and_sheet_notes")]

    operations = [migrations.RunPython(drop_words)]
