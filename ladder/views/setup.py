"""The link that `serve` prints for a new site: create the first admin, or restore a backup."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from ladder.database import writing
from ladder.operations import backups, first_admin
from ladder.views.access import passcode_exempt
from ladder.views.layout import show
from ladder.views.parameters import NotFound


class RestoreForm(forms.Form):
    backup = forms.FileField(label=gettext_lazy("Backup file"))


@passcode_exempt
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    restoring = "restore" in request.POST
    account: UserCreationForm[User] = UserCreationForm(None if restoring else request.POST or None)
    upload = RestoreForm(request.POST, request.FILES) if restoring else RestoreForm()
    with writing():
        if not first_admin.accepts(token):
            raise NotFound(_("This link has been used, or is not the one in the server’s log."))
        if account.is_valid():
            first_admin.spend()
            account.instance.is_staff = account.instance.is_superuser = True
            login(request, account.save(), "django.contrib.auth.backends.ModelBackend")
            return redirect("admin:index")
        if upload.is_valid():
            try:
                restored = backups.load(upload.cleaned_data["backup"])
            except backups.NotRestored as reason:
                upload.add_error("backup", str(reason))
            else:
                done = _("Restored %(what)s.") % {"what": backups.summary(restored.counts)}
                messages.success(request, done)
                for difference in restored.differences:
                    messages.warning(request, difference)
                if not User.objects.exists():
                    return redirect(request.path)
                first_admin.spend()
                return redirect("admin:index")
    return show(
        request,
        "setup.html",
        title=_("Create the first admin"),
        description=_("This account can do everything, and can add others. The link works once."),
        form=account,
        action=_("Create the account"),
        upload=None if backups.holds_a_club() else upload,
    )
