"""Restoring an uploaded backup, and saying how it went."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.operations import backups, restoring


class RestoreForm(forms.Form):
    backup = forms.FileField(label=gettext_lazy("Backup file"))
    without_passcode = forms.BooleanField(
        label=gettext_lazy("Open the club to everyone, even if it had a passcode"),
        required=False,
    )

    @property
    def may_open_the_club(self) -> bool:
        return not settings.CLUB_PASSCODE


def restore_upload(request: HttpRequest, *, keep_accounts: bool = False) -> bool:
    """Return whether the backup was restored. Either way, leave messages that say so."""
    form = RestoreForm(request.POST, request.FILES)
    if not form.is_valid():
        messages.error(request, _("Nothing was restored. Choose a backup file."))
        return False
    try:
        restored = restoring.restore(
            form.cleaned_data["backup"],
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
    if restored.lines_to_paste:
        advice = _("To use the backup’s settings, put these in ladder.env or the host’s variables:")
        lines = format_html_join("", "<br><code>{}</code>", zip(restored.lines_to_paste))
        messages.warning(request, format_html("{}{}", advice, lines))
    return True
