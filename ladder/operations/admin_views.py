"""Downloading a backup, and restoring one."""

import io

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ladder import clock
from ladder.admin.common import attachment, author, render_admin, superuser_required
from ladder.models import everyone
from ladder.operations import backup_reminder, backups
from ladder.operations.restore_form import RestoreForm, restore_upload
from ladder.trail.models import Edit
from ladder.web.idempotency import idempotent_post


# It holds every account's password hash.
@superuser_required
def backup(request: HttpRequest) -> HttpResponse:
    file = io.BytesIO()
    last_edit = Edit.objects.newest_id()
    backups.write(file)
    backup_reminder.note_backup(last_edit)
    response = attachment(f"ladder-{clock.today()}.backup", "application/octet-stream")
    response.content = file.getvalue()
    return response


def may_restore(request: HttpRequest) -> bool:
    return author(request).is_superuser and not everyone.basics()


@superuser_required
def restore_backup(request: HttpRequest) -> HttpResponse:
    response = _restore_backup(request)
    # The account may have another id now. Out here, the restore is known to have committed.
    if response.status_code == 302:
        account = User.objects.get(username=author(request).username)
        login(request, account, backend="django.contrib.auth.backends.ModelBackend")
    return response


@idempotent_post
def _restore_backup(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and restore_upload(request, keep_accounts=True):
        return redirect("admin:index")
    return render_admin(
        request,
        "operations/restore.html",
        title=_("Restore a backup"),
        upload=RestoreForm() if may_restore(request) else None,
        has_edits=Edit.objects.exists(),
    )
