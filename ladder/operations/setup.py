"""The link that `serve` prints for a new site: create the first admin, or restore a backup."""

from hashlib import file_digest

from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from ladder.models import Match, Player
from ladder.operations import backups, first_admin
from ladder.storage.transactions import writing
from ladder.web.access import passcode_exempt
from ladder.web.pages import render_page
from ladder.web.parameters import NotFound


class RestoreForm(forms.Form):
    backup = forms.FileField(label=gettext_lazy("Backup file"))


@passcode_exempt
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    restoring = "restore" in request.POST
    account: UserCreationForm[User] = UserCreationForm(None if restoring else request.POST or None)
    upload = RestoreForm(request.POST, request.FILES) if restoring else RestoreForm()
    if request.method == "POST":
        with writing():
            done = (
                _restore(request, token, upload) if restoring else _create(request, token, account)
            )
        if done:
            return redirect(request.path if first_admin.is_needed() else "admin:index")
    _check(token)
    return render_page(
        request,
        "operations/setup.html",
        title=_("Create the first admin"),
        description=_("This account can do everything, and can add others. The link works once."),
        form=account,
        action=_("Create the account"),
        upload=None if backups.holds_a_club() else RestoreForm(),
    )


def _check(token: str) -> None:
    if not first_admin.accepts(token):
        raise NotFound(_("This link has been used, or is not the one in the server’s log."))


def _create(request: HttpRequest, token: str, form: "UserCreationForm[User]") -> bool:
    name, password = request.POST.get("username", "").strip(), request.POST.get("password1")
    use = f"account {name}"
    if first_admin.was_used_for(token, use):
        user = authenticate(request, username=name, password=password)
    else:
        _check(token)
        if not form.is_valid():
            return False
        form.instance.is_staff = form.instance.is_superuser = True
        user = form.save()
        first_admin.note_use(token, use)
    if user:
        login(request, user, "django.contrib.auth.backends.ModelBackend")
    return bool(user)


def _restore(request: HttpRequest, token: str, form: RestoreForm) -> bool:
    if not form.is_valid():
        messages.error(request, _("Nothing was restored. Choose a backup file."))
        return False
    file = form.cleaned_data["backup"]
    use = f"backup {file_digest(file.file, 'sha256').hexdigest()}"
    file.seek(0)
    if not first_admin.was_used_for(token, use):
        _check(token)
        try:
            backups.load(file)
        except backups.NotRestored as reason:
            messages.error(request, _("Nothing was restored. %(reason)s") % {"reason": reason})
            return False
        first_admin.note_use(token, use)
        file.seek(0)
    counts = {"results": Match.objects.count(), "players": Player.objects.count()}
    messages.success(request, _("Restored. Results: %(results)s. Players: %(players)s.") % counts)
    for difference in backups.differences(backups.check(file)):
        messages.warning(request, difference)
    return True
