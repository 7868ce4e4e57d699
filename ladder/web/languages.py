"""Choosing the language of a page."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation

from ladder.web.parameters import is_for_the_api

ENGLISH = "en-gb"


class LanguageMiddleware(LocaleMiddleware):
    """Follows the visitor's choice, then their browser, then the club's own language."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path in (reverse("wall"), reverse("embed")):
            # A television's browser says nothing of who is looking, and a frame is part of the
            # club's own site.
            translation.activate(settings.LANGUAGE_CODE)
        elif request.GET.get("format") or is_for_the_api(request):
            # A script gets the same JSON or CSV from every club.
            translation.activate(ENGLISH)
