from django.urls import path

from ladder.importing import admin_views
from ladder.importing.members import admin_views as members

admin_urlpatterns = [
    path("import/", admin_views.import_results, name="import"),
    path("import-players/", members.import_players, name="import_players"),
    path("export/", admin_views.export_results, name="export"),
]
