"""The one snapshot of the database from which a page is made."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest

from ladder.storage import transactions


def page_snapshot(request: HttpRequest) -> AbstractContextManager[None]:
    """Any account is loaded first, since Django writes as it ends a login that is out of date."""
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        bool(request.user)
    return transactions.snapshot()
