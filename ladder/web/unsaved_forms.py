"""The one page that gives a form back, with all that was typed, when it could not be saved."""

import logging
from typing import Any

from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder.storage.errors import Obstacle, obstacle_behind
from ladder.web.pages import error, render_page, shown_by_htmx
from ladder.web.parameters import is_for_the_api
from ladder.web.sent_forms import SentForm

logger = logging.getLogger(__name__)

# The server sets this in the environment of a form that got no turn to be handled.
TURNED_AWAY = "ladder.turned_away"
_LOGGED_IN_HERE = "ladder.logged_in_here"
_LOGIN_PREFIX = "login-"
_REASONS = {
    Obstacle.BUSY: gettext_lazy("The site is busy with another change, such as a long import."),
    Obstacle.DOWN: gettext_lazy("The site can’t reach its database. Wait a minute."),
    Obstacle.DISK_FULL: gettext_lazy("The server’s disk is full. Tell whoever runs the site."),
    Obstacle.DISK_FAILED: gettext_lazy(
        "The server’s disk may be full. Tell whoever runs the site."
    ),
    Obstacle.READ_ONLY: gettext_lazy("The database is read-only. Tell whoever runs the site."),
}


def give_back(request: HttpRequest, status: int, reason: str, **values: Any) -> HttpResponse:
    """Render the page. It reads nothing from the database, which may be the trouble."""
    if is_for_the_api(request):
        return error(request, status, "", f"Nothing was saved. {reason}")
    response = render_page(
        request,
        "web/unsaved_form.html",
        status,
        title=_("Nothing was saved"),
        description=reason,
        sent=SentForm.of(request),
        me=None,
        **values,
    )
    return shown_by_htmx(response)


def log_in_or_give_back(request: HttpRequest) -> HttpResponse | None:
    """Deal with a form that needs an account. Return None if it may be handled now.

    If the login has ended, the form comes back with a name and password to fill in. Those then
    arrive with it.
    """
    post = request.POST.copy()
    credentials = {
        name: post.pop(_LOGIN_PREFIX + name, [""])[-1] for name in ("username", "password")
    }
    request.POST = post  # type: ignore[assignment]
    is_logging_in = any(credentials.values())
    if request.user.is_staff and not is_logging_in:
        return None
    form = AdminAuthenticationForm(request, credentials if is_logging_in else None)
    if form.is_valid():
        login(request, form.get_user())
        request.META[_LOGGED_IN_HERE] = True
        return None
    return give_back(request, 403, _("Your login had ended."), login=form)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form whose CSRF token is out of date, as it is after a login in another tab."""
    # Only a form from our own pages is offered again, or another site could prepare one.
    if request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}":
        return give_back(request, 403, _("The page was out of date, or cookies are off."))
    advice = _("Nothing was saved. Go back, reload the page and send it again. Cookies must be on.")
    return error(request, 403, _("That form has expired"), advice)


def after_error(request: HttpRequest, exception: BaseException) -> HttpResponse | None:
    """Give the form back if the error was a busy, absent or full database."""
    obstacle = obstacle_behind(exception)
    if not (obstacle and request.method in ("POST", "DELETE")):
        return None
    logger.warning("A form could not be saved: %s", exception)
    # Reading them drops any that the view had queued to report its success.
    list(messages.get_messages(request))
    return give_back(request, 503, str(_REASONS[obstacle]))


class NotSavedMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.META.get(TURNED_AWAY):
            return give_back(request, 503, str(_REASONS[Obstacle.BUSY]))
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, PermissionDenied) and request.META.get(_LOGGED_IN_HERE):
            reason = _("Your account may not do this. Ask an admin.")
            return give_back(request, 403, reason, login=AdminAuthenticationForm(request))
        return after_error(request, exception)
