"""The admin site: its home page is the entry form."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils.translation import gettext_lazy as _

from ladder.admin import edits, files, imports, record
from ladder.admin.pages import author
from ladder.operations import backup_reminder

_MENU = ("Match", "Player", "DeletedResult", "Edit", "User", "Group")


class ClubAdminSite(admin.AdminSite):
    site_header = site_title = settings.CLUB_NAME
    index_title = _("Admin")
    index_template = "admin/home.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        views: dict[str, tuple[str, Any]] = {
            "record": ("record/", record.record),
            "undo": ("undo/<int:edit_id>/", edits.undo),
            "restore": ("put-back/<int:change_id>/", edits.restore),
            "import": ("import/", imports.import_results),
            "backup": ("backup/", files.backup),
            "export": ("export/", files.export_results),
        }
        own = [path(at, self.admin_view(view), name=name) for name, (at, view) in views.items()]
        return [*own, *super().get_urls()]

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        may_record = request.user.has_perm("ladder.add_match")
        models = {m["object_name"]: m for app in self.get_app_list(request) for m in app["models"]}
        menu = [models[name] for name in _MENU if models.get(name, {}).get("admin_url")]
        form = record.context(request) if may_record else {}
        overdue = backup_reminder.overdue_since() if author(request).is_superuser else None
        return super().index(request, {"menu": menu, "backup_overdue_since": overdue} | form)
