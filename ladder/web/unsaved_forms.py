"""Giving a form back, with all that was typed, when it could not be saved."""

import logging

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.storage.errors import Obstacle, obstacle_behind
from ladder.web.pages import error, render_page
from ladder.web.sent_forms import SentForm

logger = logging.getLogger(__name__)

_REASONS = {
    Obstacle.BUSY: gettext_lazy("The site is busy with another change, such as a long import."),
    Obstacle.DISK_FULL: gettext_lazy("The server’s disk is full. Tell whoever runs the site."),
    Obstacle.DISK_FAILED: gettext_lazy(
        "The server’s disk may be full. Tell whoever runs the site."
    ),
    Obstacle.READ_ONLY: gettext_lazy("The database is read-only. Tell whoever runs the site."),
}


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form whose CSRF token is out of date, as it is after a login in another tab."""
    # Only a form from our own pages is offered again, or another site could prepare one.
    if request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}":
        return _not_saved(request, 403, _("The page was out of date, or cookies are off."))
    advice = _("Nothing was saved. Go back, reload the page and send it again. Cookies must be on.")
    return error(request, 403, _("That form has expired"), advice)


def _not_saved(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    values = {"title": _("Nothing was saved"), "description": reason, "sent": SentForm.of(request)}
    return render_page(request, "web/unsaved_form.html", status, **values)


class NotSavedMiddleware(MiddlewareMixin):
    """Answers a form that met a busy or full database."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        obstacle = obstacle_behind(exception)
        if not (obstacle and request.method == "POST"):
            return None
        logger.warning("A form could not be saved: %s", exception)
        # Reading them drops any that the view had queued to report its success.
        list(messages.get_messages(request))
        return _not_saved(request, 503, str(_REASONS[obstacle]))
