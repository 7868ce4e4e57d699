"""Choosing the language of a page."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation

ENGLISH = "en-gb"


class LanguageMiddleware(LocaleMiddleware):
    """Follows the visitor's choice, then their browser, then the club's own language."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.GET.get("format"):
            # A script gets the same JSON or CSV from every club.
            translation.activate(ENGLISH)
        elif request.path == reverse("wall"):
            # A television's browser says nothing of who is looking.
            translation.activate(settings.LANGUAGE_CODE)
