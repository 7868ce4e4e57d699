"""Handling a form once, however often a double tap or a bad link sends it."""

from collections.abc import Callable
from hashlib import sha256
from secrets import token_urlsafe

from django import forms
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, QueryDict

from ladder.storage.transactions import writing
from ladder.trail.models import Change, Edit


class SubmissionField(forms.CharField):
    """A token for each blank form, so that a double tap or a retry can be told from a rematch."""

    def __init__(self) -> None:
        super().__init__(initial=token_urlsafe, required=False, widget=forms.HiddenInput)


def values_sent(form: forms.BaseForm, name: str) -> list[str]:
    """Return every value sent under a name that is no field of the form."""
    return form.data.getlist(name) if isinstance(form.data, QueryDict) else []


def once(
    request: HttpRequest,
    handle: Callable[[], HttpResponse],
    handle_repeat: Callable[[Edit], HttpResponse],
) -> HttpResponse:
    """Handle a POST under the write lock, unless the same form has made an edit already."""
    if request.method != "POST":
        return handle()
    key = _key(request)
    with writing():
        if earlier := Edit.objects.filter(submission=key).first():
            # Without a token, the same form after another edit is a new wish.
            if request.POST.get("submission") or not _is_overtaken(earlier):
                return handle_repeat(earlier)
            Edit.objects.filter(pk=earlier.pk).update(submission=None)
        last = Edit.objects.values_list("id", flat=True).first() or 0
        response = handle()
        if made := Edit.objects.filter(id__gt=last).last():
            Edit.objects.filter(pk=made.pk).update(submission=key)
    return response


def _key(request: HttpRequest) -> str:
    """Return a hash of the form with its answers, so that a changed form counts as new."""
    sent = dict(request.POST.lists())
    if request.POST.get("submission"):
        # It differs each time a page is drawn, so it stands in only where there is no token.
        sent.pop("csrfmiddlewaretoken", None)
    return sha256(repr((request.user.pk, request.path, sorted(sent.items()))).encode()).hexdigest()


def _is_overtaken(edit: Edit) -> bool:
    later = Change.objects.filter(kind=OuterRef("kind"), row_id=OuterRef("row_id"), edit__gt=edit)
    return edit.changes.filter(Exists(later)).exists()
