"""What the admin's own views share."""

from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256
from secrets import token_urlsafe
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django.utils.text import capfirst

from ladder.database import writing

CORRECT = ("ladder.add_match", "ladder.change_match", "ladder.delete_match")


def show(request: HttpRequest, template: str, **values: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | values)


def author(request: HttpRequest) -> User:
    """Admin views are reached only by an account."""
    return cast(User, request.user)


def writing_if_posted(request: HttpRequest) -> AbstractContextManager[None]:
    return writing() if request.method == "POST" else nullcontext()


class ListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        with writing_if_posted(request):
            title = {"title": capfirst(self.opts.verbose_name_plural)}
            return super().changelist_view(request, title | (extra_context or {}))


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
