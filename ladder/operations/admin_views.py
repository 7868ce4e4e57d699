"""Downloading a backup."""

import io

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from ladder import clock
from ladder.admin.common import attachment, author
from ladder.operations import backup_reminder, backups
from ladder.trail.models import Edit


def backup(request: HttpRequest) -> HttpResponse:
    # It holds every account's password hash.
    if not author(request).is_superuser:
        raise PermissionDenied
    file = io.BytesIO()
    last_edit = Edit.objects.newest_id()
    backups.write(file)
    backup_reminder.note_backup(last_edit)
    response = attachment(f"ladder-{clock.today()}.backup", "application/octet-stream")
    response.content = file.getvalue()
    return response
