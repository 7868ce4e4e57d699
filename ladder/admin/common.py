"""What the admin's own views share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.utils.text import capfirst

from ladder.storage import transactions
from ladder.web import duplicates
from ladder.web.idempotency import idempotent_post


def render_admin(request: HttpRequest, template: str, **values: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | values)


def author(request: HttpRequest) -> User:
    """Return the signed-in account. Every admin view has one."""
    return cast(User, request.user)


def superuser_required(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not author(request).is_superuser:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return guarded


def in_one_snapshot(view: Callable[..., Any]) -> Callable[..., Any]:
    """Let a page and its template share their reads. A form is left free to write."""

    @wraps(view)
    def reading(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST":
            return view(request, *args, **kwargs)
        with transactions.snapshot():
            response = view(request, *args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    return reading


class ListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_facets = admin.ShowFacets.NEVER
    delete_selected_confirmation_template = "admin/delete_selected.html"

    @method_decorator([idempotent_post, duplicates.asking, in_one_snapshot])
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural)} | (extra_context or {})
        return super().changelist_view(request, context)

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
        filters = (entry[0] if isinstance(entry, tuple) else entry for entry in offered)
        names = [getattr(entry, "parameter_name", entry) for entry in filters]
        return re.sub("__(exact|gte|lt|isnull)$", "", lookup) in names


def attachment(filename: str, content_type: str = "text/csv; charset=utf-8") -> HttpResponse:
    disposition = f'attachment; filename="{filename}"'
    return HttpResponse(content_type=content_type, headers={"Content-Disposition": disposition})
