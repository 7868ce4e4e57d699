"""The page that shows each setting, and says where to change it."""

from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ladder.admin.common import author, render_admin
from ladder.config import env_file, environment
from ladder.config.variables import GROUPS, Variable
from ladder.operations import advice


class ShownSetting(NamedTuple):
    name: str
    meaning: str
    example: str
    value: str
    source: str


def settings_page(request: HttpRequest) -> HttpResponse:
    if not author(request).is_superuser:
        raise PermissionDenied
    host = settings.HOST
    return render_admin(
        request,
        "operations/settings.html",
        title=_("Settings"),
        groups={_(name): list(map(_shown, group)) for name, group in GROUPS.items()},
        host=host.name if host and host.wipes_disk else "",
        file=env_file.path_in(settings.DATA_DIR),
        advice=advice.for_the_club(),
    )


def _shown(variable: Variable) -> ShownSetting:
    name, source = variable.name, environment.source(variable.name)
    # These are worked out when they are not given.
    found = {
        "TIME_ZONE": settings.TIME_ZONE,
        "SITE_URL": settings.SITE_URL,
        "LADDER_DATA_DIR": settings.DATA_DIR,
    }
    value = str(found.get(name, environment.text(name))) or _("not set")
    if variable.secret:
        value = _("not set") if source == "default" else _("set")
    sources = {
        "environment": _("from the environment"),
        "file": _("from ladder.env"),
        "default": _("the default"),
    }
    return ShownSetting(name, _(variable.meaning), variable.example, value, sources[source])
