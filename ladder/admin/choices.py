"""The day, game and board that an account has chosen, which stay from one entry to the next.

They are those of its latest entry, so they follow it to another device. A cookie holds a later
choice that has not led to an entry.
"""

import json
from datetime import date, datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ladder.models import Match, sources
from ladder.recording.entries import A_NIGHT

_COOKIE = "entry_choices"
_A_YEAR = 365 * 24 * 3600


class Choices(NamedTuple):
    # None is today, whichever day that is.
    day: date | None = None
    game: str = ""
    board_size: int | None = None
    doubles: bool = False


def remembered(request: HttpRequest, author: User) -> Choices:
    made = [*filter(None, (_in_cookie(request, author), _in_latest_entry(author)))]
    if not made:
        return Choices()
    when, choices = max(made, key=lambda dated: dated[0])
    if when < timezone.now() - A_NIGHT:
        choices = choices._replace(day=None, doubles=False)
    return choices


def remember(request: HttpRequest, response: HttpResponse, author: User, choices: Choices) -> None:
    response.set_signed_cookie(
        _COOKIE,
        json.dumps([timezone.now(), *choices], default=str),
        salt=author.get_username(),
        max_age=_A_YEAR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _in_cookie(request: HttpRequest, author: User) -> tuple[datetime, Choices] | None:
    if not (text := request.get_signed_cookie(_COOKIE, None, salt=author.get_username())):
        return None
    when, day, *others = json.loads(text)
    return datetime.fromisoformat(when), Choices(day and date.fromisoformat(day), *others)


def _in_latest_entry(author: User) -> tuple[datetime, Choices] | None:
    match = Match.objects.entered_by(sources.of_account(author)).order_by("id").last()
    if not match:
        return None
    day = None if match.played_on == timezone.localdate(match.entered_at) else match.played_on
    return match.entered_at, Choices(day, match.game, match.board_size, bool(match.partner_a_id))
