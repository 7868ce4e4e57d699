"""What the admins of results and of players share: one writer at a time, and the trail."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from ladder.admin.common import ListAdmin, once
from ladder.admin.forms import version
from ladder.trail.models import Kind


class UndoableAdmin(ListAdmin):
    kind: Kind

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = partial(super().changeform_view, request, *args, **kwargs)
        return once(request, view, self._list_url())

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        return once(request, partial(self._guarded_delete, request, object_id), self._list_url())

    def _guarded_delete(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Delete nothing that differs from what the question showed."""
        row = self.get_object(request, object_id)
        now = version(row) if row else ""
        if row and request.POST.get("version", now) != now:
            messages.error(request, _("Someone has just changed this. Look again first."))
            return redirect(request.path)
        return super().delete_view(request, object_id, {"version": now})

    def _list_url(self) -> str:
        return reverse(f"admin:ladder_{self.opts.model_name}_changelist")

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
        return str(self.model.objects.get(pk=row.pk).get_absolute_url())
