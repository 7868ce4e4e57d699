"""Choosing the language of a page."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from ladder.club import club_settings
from ladder.web.parameters import is_for_the_api

ENGLISH = "en-gb"


class LanguageMiddleware(LocaleMiddleware):
    """Follows the visitor's choice, then their browser, then the club's own language."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path in (reverse("wall"), reverse("embed")):
            # A television's browser says nothing of who is looking, and a frame is part of the
            # club's own site.
            translation.activate(club_settings.current().language)
        elif request.GET.get("format") or is_for_the_api(request):
            # A script gets the same JSON or CSV from every club.
            translation.activate(ENGLISH)
        else:
            translation.activate(_asked_for(request) or club_settings.current().language)


def _asked_for(request: HttpRequest) -> str | None:
    """Django's own function would fall back to English, and not to the club's language."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    for code in (chosen, *(code for code, _weight in accepted)):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return None
