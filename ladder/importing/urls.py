from django.urls import path

from ladder.importing import admin_views

admin_urlpatterns = [
    path("import/", admin_views.import_file, name="import"),
    path("export/", admin_views.export_results, name="export"),
]
