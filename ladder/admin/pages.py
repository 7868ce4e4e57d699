"""What the admin's own views share."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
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
