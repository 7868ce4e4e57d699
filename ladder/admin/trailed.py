"""What the admins of results and of players share: one writer at a time, and the trail."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from ladder.admin.pages import ListAdmin, writing_if_posted
from ladder.trail.models import Kind


class TrailedAdmin(ListAdmin):
    kind: Kind

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with writing_if_posted(request):
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with writing_if_posted(request):
            return super().delete_view(request, *args, **kwargs)

    def history_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return redirect(f"{reverse('admin:trail_edit_changelist')}?row={self.kind}-{object_id}")

    # Django's own log would keep names where anonymising can't reach them.

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        return None

    log_change = log_deletions = log_addition

    def view_on_site(self, row: Any) -> str:
        return str(row.get_absolute_url())
