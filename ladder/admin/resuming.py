"""Keeping a form that was sent after its login had ended, until the next login."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.utils.translation import gettext as _

from ladder.admin import record, wording
from ladder.admin.pages import show
from ladder.admin.undoing import refusal_to_undo
from ladder.recording.sent_forms import SentForm
from ladder.trail.models import Edit

_KEY = "unsaved_form"
# Anyone can send a form, so little is stored. An import's file is too much, and is not typed.
_MOST_CHARACTERS = 20_000


def keep_for_after_login(request: HttpRequest) -> HttpResponse:
    sent = SentForm.of(request)
    if len(repr(sent)) > _MOST_CHARACTERS:
        messages.warning(request, _("Your login had ended, so nothing was saved."))
        return redirect_to_login(sent.address)
    request.session[_KEY] = sent
    messages.warning(
        request, _("Your login had ended. Log in, and what you entered will be there.")
    )
    return redirect_to_login(reverse("admin:resume"))


def forget_if_sent(request: HttpRequest) -> None:
    if (
        _KEY in request.session
        and SentForm(*request.session[_KEY]).address == request.get_full_path()
    ):
        del request.session[_KEY]


def resume(request: HttpRequest) -> HttpResponse:
    if _KEY not in request.session:
        return redirect("admin:index")
    sent = SentForm(*request.session[_KEY])
    target = resolve(urlsplit(sent.address).path)
    if target.url_name == "record":
        messages.warning(request, _("This result is not saved yet. Check it, and save it."))
        return record.show_again(request, sent.as_post())
    edit = Edit.objects.filter(pk=target.kwargs.get("edit_id", 0)).first()
    undoing = edit and not refusal_to_undo(request, edit) and wording.summary(edit)
    return show(
        request, "admin/resume.html", title=_("Nothing is saved yet"), sent=sent, undoing=undoing
    )
