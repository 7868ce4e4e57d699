"""The link that `serve` prints for a new site: create the first admin, or restore a backup."""

from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from ladder.models import Match
from ladder.operations import backups
from ladder.operations.restore_form import RestoreForm, restore_upload
from ladder.setup import first_admin
from ladder.web.access import passcode_exempt
from ladder.web.idempotency import idempotent_post
from ladder.web.pages import render_page
from ladder.web.parameters import NotFound


@passcode_exempt
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    response = _set_up(request, token)
    # Out here, so that a second tap logs in too.
    if response.status_code == 302 and "password1" in request.POST:
        log_in_with(request, request.POST.get("username", ""), request.POST["password1"])
    return response


def log_in_with(request: HttpRequest, name: str, password: str) -> None:
    if user := authenticate(request, username=name.strip(), password=password):
        login(request, user)


@idempotent_post
def _set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.accepts(token):
        raise NotFound(_("This link has been used, or is not the one in the server’s log."))
    has_backup = "restore" in request.POST
    account: UserCreationForm[User] = UserCreationForm(None if has_backup else request.POST or None)
    if has_backup and restore_upload(request):
        # A backup with no account leaves the first admin still to be made.
        return redirect(first_admin.path() or "admin:index")
    if account.is_valid():
        account.instance.is_staff = account.instance.is_superuser = True
        account.save()
        first_admin.void_links()
        return redirect("admin:index" if Match.objects.exists() else "admin:welcome")
    return render_page(
        request,
        "setup/first_account.html",
        title=_("Create the first admin"),
        description=_("This account can do everything, and can add others. The link works once."),
        form=account,
        action=_("Create the account"),
        is_restoring=has_backup,
        upload=None if backups.holds_a_club() else RestoreForm(),
    )
