"""Restoring an uploaded backup, and saying how it went."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.club import club_settings
from ladder.operations import backups, restoring


class RestoreForm(forms.Form):
    backup = forms.FileField(label=gettext_lazy("Backup file"))
    passcode = forms.CharField(
        label=gettext_lazy("Passcode"),
        help_text=gettext_lazy(
            "Only if the old site had it in its environment, or you want a new one."
        ),
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    without_passcode = forms.BooleanField(
        label=gettext_lazy("Open the club to everyone, even if it had a passcode"),
        required=False,
    )

    @property
    def may_open_the_club(self) -> bool:
        return not club_settings.current().passcode


def restore_upload(request: HttpRequest, *, keep_accounts: bool = False) -> bool:
    """Return whether the backup was restored. Either way, leave messages that say so."""
    form = RestoreForm(request.POST, request.FILES)
    if not form.is_valid():
        messages.error(request, _("Nothing was restored. Choose a backup file."))
        return False
    try:
        restored = restoring.restore(
            form.cleaned_data["backup"],
            passcode=form.cleaned_data["passcode"],
            without_passcode=form.cleaned_data["without_passcode"],
            keep_accounts=keep_accounts,
        )
    except backups.NotRestored as reason:
        messages.error(request, _("Nothing was restored. %(reason)s") % {"reason": reason})
        return False
    text = _("Restored. Results: %(results)s. Players: %(players)s.")
    messages.success(request, text % restored.counts)
    for notice in restored.notices:
        messages.warning(request, notice)
    return True
