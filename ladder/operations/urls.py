from django.urls import path

from ladder.operations import admin_views

admin_urlpatterns = [
    path("backup/", admin_views.backup, name="backup"),
    path("restore/", admin_views.restore_backup, name="restore_backup"),
]
