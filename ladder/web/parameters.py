"""Reading a page's query string. Anything unreadable is a 400 that says what was expected."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import EmptyPage, Page, Paginator
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from ladder.clock import EARLIEST_YEAR
from ratings.periods import MONTHS, Period, PeriodKind

LATEST_YEAR = 2999


class BadParameter(BadRequest):
    def __init__(self, name: str, message: str, **values: object) -> None:
        super().__init__(message % {"name": name, **values})
        self.parameter = name


class NotFound(Http404):
    """A 404 whose message is meant for the visitor."""

    def __init__(self, message: str, parameter: str = "") -> None:
        super().__init__(message)
        self.parameter = parameter


def is_for_the_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def wants_json(request: HttpRequest) -> bool:
    return request.GET.get("format") == "json" or is_for_the_api(request)


def choice(request: HttpRequest, name: str, options: Sequence[str]) -> str:
    """Return one of the options, or "" when the parameter is absent or blank."""
    value = request.GET.get(name, "")
    if value and value not in options:
        message = _("“%(name)s” must be %(options)s.")
        raise BadParameter(name, message, options=_(" or ").join(options))
    return value


def count(request: HttpRequest, name: str, most: int) -> int | None:
    text = request.GET.get(name, "")
    if text and text not in map(str, range(1, most + 1)):
        raise BadParameter(name, _("“%(name)s” must be a number from 1 to %(most)s."), most=most)
    return int(text) if text else None


def _date(text: str) -> date | None:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            day = date.fromisoformat(text)
            return day if EARLIEST_YEAR <= day.year <= LATEST_YEAR else None
    return None


def as_of(request: HttpRequest) -> date | None:
    text = request.GET.get("as_of", "")
    day = _date(text)
    if text and not day:
        raise BadParameter("as_of", _("“%(name)s” must be a date such as 2026-03-31."))
    return day


def period(request: HttpRequest, *kinds: PeriodKind) -> Period | None:
    """Return the period that the address asks for, if it is of one of these kinds."""
    asked = [kind for kind in kinds if request.GET.get(kind.key)]
    if not asked:
        return None
    # Given both, the month is the finer choice.
    kind, text = asked[-1], request.GET[asked[-1].key]
    if day := _date(f"{text}-01" if kind == MONTHS else text):
        return kind.containing(day)
    if kind == MONTHS:
        raise BadParameter(kind.key, _("“%(name)s” must be a month such as 2026-03."))
    raise BadParameter(kind.key, _("“%(name)s” must be a date such as 2026-03-31."))


def page(
    request: HttpRequest, items: Any, size: int, name: str = "page", *, slack: int = 0
) -> Page[Any]:
    text = request.GET.get(name) or "1"
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise BadParameter(name, _("“%(name)s” must be a page number, from 1."))
    try:
        return Paginator(items, size, orphans=slack).page(int(text))
    except EmptyPage:
        raise NotFound(_("This list has no page %(number)s.") % {"number": text}) from None
