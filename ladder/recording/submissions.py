"""Telling a form that is sent twice from two forms."""

from hashlib import sha256
from secrets import token_urlsafe

from django import forms
from django.http import HttpRequest, QueryDict


def repeated(form: forms.BaseForm, name: str) -> list[str]:
    """Every value sent under a name that is no field of the form."""
    return form.data.getlist(name) if isinstance(form.data, QueryDict) else []


class SubmissionField(forms.CharField):
    """A token for each blank form, so that a double tap or a retry can be told from a rematch."""

    def __init__(self) -> None:
        super().__init__(initial=token_urlsafe, required=False, widget=forms.HiddenInput)


def submission(request: HttpRequest) -> str | None:
    """Covers the answers too: a form that is brought back and changed is a new submission."""
    if not request.POST.get("submission"):
        return None
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return sha256(repr(sent).encode()).hexdigest()
