"""Keeping forms that were sent after their login had ended, until they are sent or discarded.

Each waits in a cookie of its own: anyone can send a form, and the database may be busy.
"""

import re
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.utils.translation import gettext as _

from ladder.admin import record
from ladder.admin.common import render_admin
from ladder.admin.undoing import refusal_to_undo
from ladder.trail import descriptions
from ladder.trail.models import Edit
from ladder.web.sent_forms import SentForm

_PREFIX = "unsaved_"
_KEPT_FOR = timedelta(weeks=2)
# For all of them together. Browsers allow 4 kB a cookie, and proxies 8 kB a header.
_MOST_BYTES = 3500


def waiting(request: HttpRequest) -> dict[str, str]:
    """Return the cookie of each waiting form, by the form's key."""
    cookies = request.COOKIES.items()
    named = {name.removeprefix(_PREFIX): text for name, text in cookies if name.startswith(_PREFIX)}
    return {key: text for key, text in named.items() if text and re.fullmatch("[0-9a-f]+", key)}


def _key(sent: SentForm) -> str:
    """Return a form's key. One with a token keeps its key when its answers are changed."""
    identity = dict(sent.values).get("submission") or sorted(sent.values)
    return sha256(repr((sent.address, identity)).encode()).hexdigest()[:12]


def keep_for_after_login(request: HttpRequest) -> HttpResponse:
    sent = SentForm.of(request)
    key, text = _key(sent), signing.dumps(sent, salt=_PREFIX, compress=True)
    if sum(map(len, (waiting(request) | {key: text}).values())) > _MOST_BYTES:
        return render_admin(
            request, "admin/resume.html", title=_("Nothing is saved yet"), sent=sent
        )
    messages.warning(
        request, _("Your login had ended. Log in, and what you entered will be there.")
    )
    response = redirect_to_login(reverse("admin:resume", args=[key]))
    response.set_cookie(
        _PREFIX + key, text, _KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


def handle_and_forget(request: HttpRequest, handle: Callable[[], HttpResponse]) -> HttpResponse:
    """Handle a POST. If its form was waiting, it waits no longer."""
    name = _PREFIX + _key(SentForm.of(request))
    was_waiting = request.COOKIES.pop(name, None)
    response = handle()
    if was_waiting:
        response.delete_cookie(name)
    return response


def resume(request: HttpRequest, key: str) -> HttpResponse:
    """Show a waiting form. A POST discards it."""
    sent = _opened(waiting(request).get(key, ""))
    if not sent or request.method == "POST":
        response = redirect("admin:index")
        if key in waiting(request):
            response.delete_cookie(_PREFIX + key)
        return response
    # So that the page does not point to itself.
    del request.COOKIES[_PREFIX + key]
    target = resolve(urlsplit(sent.address).path)
    if target.url_name == "record":
        messages.warning(request, _("This result is not saved yet. Check it, and save it."))
        return record.show_again(request, sent.as_post())
    edit = Edit.objects.filter(pk=target.kwargs.get("edit_id", 0)).first()
    undoing = edit and not refusal_to_undo(request, edit) and descriptions.summary(edit)
    return render_admin(
        request, "admin/resume.html", title=_("Nothing is saved yet"), sent=sent, undoing=undoing
    )


def _opened(cookie: str) -> SentForm | None:
    try:
        return SentForm(*signing.loads(cookie, salt=_PREFIX))
    except signing.BadSignature:
        return None
