"""Getting back in: the link that a start prints while RESET_PASSWORD_FOR is set."""

from datetime import timedelta
from secrets import token_hex

from axes.utils import reset as forget_failed_logins
from django import forms
from django.conf import settings
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from ladder.setup.first_account import log_in_with
from ladder.storage.tickets import Tickets
from ladder.web.access import passcode_exempt
from ladder.web.idempotency import idempotent_post
from ladder.web.pages import render_page
from ladder.web.parameters import NotFound

_LINKS = Tickets("reset")
_LIFETIME = timedelta(hours=1)


def announcement(site: str) -> str:
    """Make a link, and return the line for the server's log."""
    accounts, wanted = User.objects.filter(is_active=True), settings.RESET_PASSWORD_FOR
    account = (
        accounts.filter(username=wanted).first() or accounts.filter(username__iexact=wanted).first()
    )
    if not account:
        admins = accounts.filter(is_superuser=True).values_list("username", flat=True)
        return f"RESET_PASSWORD_FOR names no active account. The admins are: {', '.join(admins)}"
    token = token_hex(16)
    _LINKS.put(token, {"account": account.pk, "variable": wanted}, _LIFETIME)
    address = site + reverse("reset_password", args=[token])
    return f"Set a new password for {account.username}, once and within an hour, at {address}"


@passcode_exempt
@sensitive_post_parameters()
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    response = _reset(request, token)
    # Out here, so that a second tap logs in too.
    if response.status_code == 302:
        log_in_with(request, request.POST.get("username", ""), request.POST["new_password1"])
    return response


@idempotent_post
def _reset(request: HttpRequest, token: str) -> HttpResponse:
    link = _LINKS.get(token)
    # Removing the setting ends its links.
    is_live = link and link.data["variable"] == settings.RESET_PASSWORD_FOR
    account = User.objects.filter(pk=link.data["account"]).first() if link and is_live else None
    if not account:
        raise NotFound(
            _("This link has been used, or is over an hour old. A restart prints another.")
        )
    form = SetPasswordForm(account, request.POST or None)
    # It also tells a password manager whose password this is.
    form.fields["username"] = forms.CharField(initial=account.username, widget=forms.HiddenInput)
    if form.is_valid():
        form.save()
        _LINKS.clear()
        forget_failed_logins(username=account.username)
        return redirect("admin:index")
    return render_page(
        request,
        "web/form.html",
        title=_("A new password for %(name)s") % {"name": account.username},
        description=_("The link works once."),
        form=form,
        action=_("Set the password"),
    )
