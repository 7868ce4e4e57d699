"""What the admin's own views share."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import capfirst

from ladder.trail import descriptions
from ladder.trail.models import Edit
from ladder.web import redirects, submissions

CORRECT = ("ladder.add_match", "ladder.change_match", "ladder.delete_match")


def render_admin(request: HttpRequest, template: str, **values: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | values)


def author(request: HttpRequest) -> User:
    """Return the signed-in account. Every admin view has one."""
    return cast(User, request.user)


def once(request: HttpRequest, handle: Callable[[], HttpResponse], afterwards: str) -> HttpResponse:
    """Handle a form once. If it is sent again, say what it did, and go to `afterwards`."""

    def report(edit: Edit) -> HttpResponse:
        messages.success(request, descriptions.summary(edit))
        return redirects.within_site(afterwards, "admin:index")

    return submissions.once(request, handle, report)


class ListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_facets = admin.ShowFacets.NEVER
    delete_selected_confirmation_template = "admin/delete_selected.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural)} | (extra_context or {})
        view = partial(super().changelist_view, request, context)
        return once(request, view, request.get_full_path())

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any
    ) -> HttpResponse | None:
        """Leave out rows that were added while a question about all rows was on the screen."""
        if re.fullmatch("[0-9]{1,9}", newest := request.POST.get("newest", "")):
            queryset = queryset.filter(id__lte=int(newest))
        response = super().response_action(request, queryset, *args, **kwargs)
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data |= queryset.aggregate(newest=Max("id"))
        return response

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only what the filters offer. Django would take any field and comparison."""
        offered = self.get_list_filter(request) if request else ()
        filters = (one[0] if isinstance(one, tuple) else one for one in offered)
        names = [getattr(one, "parameter_name", one) for one in filters]
        return re.sub("__(exact|gte|lt|isnull)$", "", lookup) in names


def attachment(filename: str, content_type: str = "text/csv; charset=utf-8") -> HttpResponse:
    disposition = f'attachment; filename="{filename}"'
    return HttpResponse(content_type=content_type, headers={"Content-Disposition": disposition})
