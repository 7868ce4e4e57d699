"""What lets a phone add the site to its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from ladder.club import club_settings
from ladder.web import phones
from ladder.web.access import passcode_exempt

PAPER = "#f7f3ea"


@passcode_exempt
def manifest(request: HttpRequest) -> HttpResponse:
    about = {
        "id": reverse("standings"),
        "name": club_settings.current().name,
        "start_url": reverse("me" if phones.player_of(request) else "standings"),
        "scope": reverse("standings"),
        # "standalone" would take away Back, and on an iPhone may start without the phone's cookies.
        "display": "minimal-ui",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": static("icon.png"), "sizes": "512x512", "type": "image/png"},
            {"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        ],
    }
    headers = {"Cache-Control": "private, no-cache"}
    return JsonResponse(about, content_type="application/manifest+json", headers=headers)
