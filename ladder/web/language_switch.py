"""The footer's switch of language."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from ladder.web import redirects
from ladder.web.access import passcode_exempt


@passcode_exempt
def language(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = redirects.within_site(request.GET.get("next", ""), "standings")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        timedelta(400),
        secure=request.is_secure(),
        samesite="Lax",
    )
    return response
