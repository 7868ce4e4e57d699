"""Handling a form once, however often a double tap or a bad link sends it.

The reply to each saved form is kept in a ticket, and the same form gets it again. A form with a
`SubmissionField` is known for a week. Any other may be meant again, as Retire is after Bring back,
so it counts as a second tap only while nothing else has been saved.

Tickets are in no backup, so a form that saves a result also leaves its key there.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from secrets import token_urlsafe
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeData, mark_safe

from ladder.recording.keys import Key
from ladder.storage.tickets import REPLIES
from ladder.storage.transactions import write_transaction
from ladder.trail.models import Edit
from ladder.web import phones

_KEPT_FOR = timedelta(days=7)
_LATEST = "the latest form"


class SubmissionField(forms.CharField):
    """A token for each blank form, so that a double tap or a retry can be told from a rematch."""

    def __init__(self, **options: Any) -> None:
        options = {"required": False} | options
        super().__init__(initial=token_urlsafe, widget=forms.HiddenInput, **options)


def values_sent(form: forms.BaseForm, name: str) -> list[str]:
    """Return every value sent under a name that is no field of the form."""
    return form.data.getlist(name) if isinstance(form.data, QueryDict) else []


def idempotent_post(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Run a view's POST under the write lock, unless the same form has been saved already.

    A form counts as saved if the view redirects, with no error message.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return cast(HttpResponse, view(request, *args, **kwargs))
        key = fingerprint(request)
        with write_transaction():
            if reply := _earlier_reply(request, key):
                _replace_messages(request, reply["messages"])
                return HttpResponseRedirect(reply["address"])
            response: HttpResponse = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                _keep_reply(request, key, response.url)
        return response

    return guarded


def fingerprint(request: HttpRequest) -> str:
    """It is secret, since a form may hold a password."""
    return salted_hmac("submission", _content(request), algorithm="sha256").hexdigest()


def key_of(request: HttpRequest) -> Key | None:
    """Return the key to keep with the result that this form saves."""
    token = request.POST.get("submission")
    return Key.of(token, _content(request)) if token else None


def _content(request: HttpRequest) -> str:
    """Return the form with its answers, so that a changed form counts as new."""
    sent: dict[str, Any] = dict(request.POST.lists())
    if request.POST.get("submission"):
        # It differs each time a page is drawn, so it stands in only where there is no token.
        sent.pop("csrfmiddlewaretoken", None)
    else:
        sent[phones.COOKIE] = phones.of(request)
    for name, files in request.FILES.lists():
        sent[name] = [_digest(file) for file in files]
    return repr((request.get_full_path(), sorted(sent.items())))


def _digest(file: "UploadedFile[bytes]") -> str:
    digest = sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _earlier_reply(request: HttpRequest, key: str) -> dict[str, Any] | None:
    has_token = bool(request.POST.get("submission"))
    ticket = REPLIES.get(key if has_token else _LATEST)
    if not ticket or ticket.data["form"] != key:
        return None
    if ticket.data["account"] not in (None, request.user.pk):
        return None
    # A command may have saved something, with no form.
    if not has_token and ticket.data["newest_edit"] != Edit.objects.newest_id():
        return None
    return ticket.data


def _keep_reply(request: HttpRequest, key: str, address: str) -> None:
    said = [
        (message.level, str(message), isinstance(message.message, SafeData))
        for message in messages.get_messages(request)
    ]
    _replace_messages(request, said)
    if any(level == messages.ERROR for level, _text, _is_html in said):
        return
    reply = {
        "form": key,
        "account": request.user.pk,
        "address": address,
        "messages": said,
        "newest_edit": Edit.objects.newest_id(),
    }
    REPLIES.put(_LATEST, reply, _KEPT_FOR)
    if request.POST.get("submission"):
        REPLIES.put(key, reply, _KEPT_FOR)


def _replace_messages(request: HttpRequest, said: list[tuple[int, str, bool]]) -> None:
    # Reading the waiting messages drops them.
    list(messages.get_messages(request))
    for level, text, is_html in said:
        messages.add_message(request, level, mark_safe(text) if is_html else text)
