"""What an admin can download."""

import io

from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from ladder import clock
from ladder.admin.common import CORRECT, author
from ladder.importing.exporting import export
from ladder.operations import backup_reminder, backups
from ladder.storage import transactions


def attachment(filename: str, content_type: str = "text/csv; charset=utf-8") -> HttpResponse:
    disposition = f'attachment; filename="{filename}"'
    return HttpResponse(content_type=content_type, headers={"Content-Disposition": disposition})


@permission_required(CORRECT, raise_exception=True)
def export_results(request: HttpRequest) -> HttpResponse:
    response = attachment(f"results-{clock.today()}.csv")
    with transactions.snapshot():
        export(response)
    return response


def backup(request: HttpRequest) -> HttpResponse:
    # It holds every account's password hash.
    if not author(request).is_superuser:
        raise PermissionDenied
    file = io.BytesIO()
    last_edit = backup_reminder.latest_edit()
    backups.write(file)
    backup_reminder.note_backup(last_edit)
    response = attachment(f"ladder-{clock.today()}.backup", "application/octet-stream")
    response.content = file.getvalue()
    return response
