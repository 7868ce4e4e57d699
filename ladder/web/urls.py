from django.urls import path

from ladder.web import accent, access, language_switch, manifest

urlpatterns = [
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("accent.css", accent.stylesheet, name="accent"),
    path("language/<slug:code>/", language_switch.language, name="language"),
    path("passcode/", access.passcode, name="passcode"),
    path("robots.txt", access.robots),
    path("favicon.ico", access.favicon),
]
