from django.urls import path

from ladder.operations import admin_views, settings_page, setup

urlpatterns = [
    path("setup/<str:token>/", setup.setup, name="setup"),
]

admin_urlpatterns = [
    path("settings/", settings_page.settings_page, name="settings"),
    path("backup/", admin_views.backup, name="backup"),
    path("restore/", admin_views.restore_backup, name="restore_backup"),
]
