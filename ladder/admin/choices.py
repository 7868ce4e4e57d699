"""The day, game and board that stay on the entry form from one result to the next.

A cookie holds them, so they stay only on the device where they were chosen.
"""

import json
from datetime import date, datetime
from typing import NamedTuple

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ladder.club.games import Games
from ladder.models import Match, sources
from ladder.recording.entries import A_NIGHT

_COOKIE = "entry_choices"
_A_YEAR = 365 * 24 * 3600


class Choices(NamedTuple):
    # None is today, whichever day that is.
    day: date | None = None
    game: str = ""
    board_size: int | None = None


def remembered(request: HttpRequest, author: User) -> Choices:
    """Return this device's choices. Without a game that the club has, take the last one entered."""
    choices, games = _in_cookie(request, author), Games()
    if choices.game and (game := games.meant_by(choices.game)) in games.names:
        return choices._replace(game=game)
    last = Match.objects.entered_by(sources.of_account(author)).order_by("id").last()
    if not last:
        return Choices(choices.day, games.home)
    return Choices(choices.day, last.game, last.board_size)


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


def _in_cookie(request: HttpRequest, author: User) -> Choices:
    if not (text := request.get_signed_cookie(_COOKIE, None, salt=author.get_username())):
        return Choices()
    # An earlier release's cookie holds more.
    when, day, game, board_size = json.loads(text)[:4]
    is_recent = timezone.now() - datetime.fromisoformat(when) <= A_NIGHT
    return Choices(date.fromisoformat(day) if day and is_recent else None, game, board_size)
