"""Giving a form back, with all that was typed, when it could not be saved."""

import logging
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.database import Obstacle, obstacle_behind
from ladder.views.layout import show

logger = logging.getLogger(__name__)

_REASONS = {
    Obstacle.BUSY: gettext_lazy("The site is busy with another change, such as a long import."),
    Obstacle.DISK_FULL: gettext_lazy("The server’s disk is full. Tell whoever runs the site."),
    Obstacle.DISK_FAILED: gettext_lazy(
        "The server’s disk may be full. Tell whoever runs the site."
    ),
    Obstacle.READ_ONLY: gettext_lazy("The database is read-only. Tell whoever runs the site."),
}


class SentForm(NamedTuple):
    """What was sent, to put in a form that sends it again."""

    values: list[tuple[str, str]]
    # These two are asked for again: a page can't hold a file, and should not hold a password.
    passwords: list[str]
    files: list[str]

    @classmethod
    def of(cls, request: HttpRequest) -> "SentForm":
        passwords = [name for name in request.POST if "password" in name or name == "passcode"]
        values = [
            (name, value)
            for name in request.POST
            if name not in (*passwords, "csrfmiddlewaretoken")
            for value in request.POST.getlist(name)
        ]
        return cls(values, passwords, list(request.FILES))


class NotSavedMiddleware(MiddlewareMixin):
    """Answers a form that met a busy or full database."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        obstacle = obstacle_behind(error)
        if not (obstacle and request.method == "POST"):
            return None
        logger.warning("A form could not be saved: %s", error)
        # Reading them drops any that the view had queued to report its success.
        list(messages.get_messages(request))
        return show(
            request,
            "resend.html",
            503,
            title=_("Nothing was saved"),
            description=_REASONS[obstacle],
            sent=SentForm.of(request),
        )
