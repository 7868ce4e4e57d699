"""What the admins of results and of players share: one writer at a time, and the trail."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from ladder.admin.common import ListAdmin, in_one_snapshot
from ladder.trail.models import Kind
from ladder.trail.states import version_of
from ladder.web import duplicates
from ladder.web.idempotency import idempotent_post


class UndoableAdmin(ListAdmin):
    kind: Kind

    @method_decorator([idempotent_post, duplicates.asking, in_one_snapshot])
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().changeform_view(request, *args, **kwargs)

    @method_decorator(idempotent_post)
    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Delete nothing that differs from what the question showed."""
        row = self.get_object(request, object_id)
        now = version_of(row) if row else ""
        if row and request.POST.get("version", now) != now:
            messages.error(request, _("Someone has just changed this. Look again first."))
            return redirect(request.path)
        return super().delete_view(request, object_id, {"version": now})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Start blank. Django would fill the form from the address, unchecked."""
        return {}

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
        # A form with errors has already put what was typed into `row`.
        return str(self.model._default_manager.get(pk=row.pk).get_absolute_url())
