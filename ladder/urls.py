from django.contrib import admin
from django.urls import include, path

from ladder.admin import registry  # noqa: F401
from ladder.web import pages

urlpatterns = [
    path("", include("ladder.boards.urls")),
    path("", include("ladder.events.urls")),
    path("", include("ladder.wall.urls")),
    path("", include("ladder.reporting.urls")),
    path("", include("ladder.tonight.urls")),
    path("", include("ladder.api.urls")),
    path("", include("ladder.setup.urls")),
    path("", include("ladder.web.urls")),
    path("admin/", admin.site.urls),
]

handler400 = pages.bad_request
handler403 = pages.forbidden
handler404 = pages.not_found
handler500 = pages.server_error
