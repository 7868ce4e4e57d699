"""Creating the first admin from the link that `serve` prints."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from ladder import first_admin
from ladder.database import writing
from ladder.views.layout import show
from ladder.views.parameters import NotFound


@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    with writing():
        if not first_admin.accepts(token):
            raise NotFound(_("This link has been used, or is not the one in the server’s log."))
        if form.is_valid():
            first_admin.spend()
            form.instance.is_staff = form.instance.is_superuser = True
            login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
            return redirect("admin:index")
    return show(
        request,
        "form.html",
        title=_("Create the first admin"),
        description=_("This account can do everything, and can add others. The link works once."),
        form=form,
        action=_("Create the account"),
    )
