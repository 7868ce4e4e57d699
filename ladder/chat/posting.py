"""Posting in the background, so that no chat can hold up or undo a result.

The trail is the queue. A thread wakes for each edit, and leaves the database alone in between.
"""

import logging
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cache, partial
from threading import Timer
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder.chat import delivery, marks, services
from ladder.chat.services import ChatReply
from ladder.trail.models import Edit

logger = logging.getLogger(__name__)

# A command waits this long for a retry. A longer wait is left to the server.
_SHORT_WAIT, _WAIT_AFTER_A_CRASH = 5, 60
_alarms: dict[str, Timer] = {}


class Trouble(NamedTuple):
    service: str
    # How many posts were given up on, and when the last was.
    lost: int
    lost_at: datetime
    lost_because: str
    # Why the next post is still waiting, if it is.
    failure: str


@cache
def _thread(address: str) -> ThreadPoolExecutor:
    """Each chat has its own, so that a dead one holds up no other."""
    return ThreadPoolExecutor(1, "chat")


def announce(edit: Edit, **_signal: Any) -> None:
    """Call it inside the edit's transaction, so that a new chat starts with this edit."""
    for address in settings.CHAT_URLS:
        with marks.changing(address, start=edit.pk - 1):
            transaction.on_commit(partial(_wake, address), robust=True)


def post_gains(game: str, changes: list[tuple[int, float]]) -> None:
    """Post each player's gain on a night, by their id, after all the edits so far."""
    gains = marks.NightGains(after_edit=Edit.objects.newest_id(), game=game, changes=changes)
    for address in settings.CHAT_URLS:
        with marks.changing(address) as mark:
            mark.gains.append(gains)
            transaction.on_commit(partial(_wake, address), robust=True)


def resume() -> None:
    """Send whatever was waiting when the site stopped."""
    for address in settings.CHAT_URLS:
        _wake(address)


def wait() -> None:
    """Return once every post so far is sent, given up on, or left for later."""
    for address in settings.CHAT_URLS:
        _thread(address).submit(int).result()


def _wake(address: str) -> None:
    _thread(address).submit(_work, address)


def _work(address: str) -> None:
    try:
        with override(settings.LANGUAGE_CODE):
            while (seconds := delivery.step(address)) is not None and seconds <= _SHORT_WAIT:
                time.sleep(seconds)
    except Exception as error:
        # Not its text, which might hold the address.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Posting to the chat failed with %s:\n%s", type(error).__name__, frames)
        seconds = _WAIT_AFTER_A_CRASH
    finally:
        connection.close()
    if address in _alarms:
        _alarms.pop(address).cancel()
    if seconds:
        _alarms[address] = alarm = Timer(seconds, _wake, [address])
        alarm.daemon = True
        alarm.start()


def troubles() -> list[Trouble]:
    return [
        Trouble(
            services.name_of(address),
            mark.lost,
            datetime.fromtimestamp(mark.lost_at, UTC),
            mark.lost_because,
            mark.failure,
        )
        for address in settings.CHAT_URLS
        if (mark := marks.of(address)) and (mark.lost or mark.failure)
    ]


def dismiss_losses() -> None:
    for address in settings.CHAT_URLS:
        with marks.changing(address) as mark:
            mark.lost = 0


def test() -> list[ChatReply]:
    """Post one message to each chat, once, and wait for the answers."""
    with override(settings.LANGUAGE_CODE):
        text = _("%(club)s will post its results here.") % {
            "club": services.as_text(settings.CLUB_NAME)
        }
    with ThreadPoolExecutor() as together:
        answers = list(
            together.map(lambda address: services.send(address, text), settings.CHAT_URLS)
        )
    for address, answer in zip(settings.CHAT_URLS, answers, strict=True):
        if not answer.failure:
            _retry_now(address)
    return answers


def _retry_now(address: str) -> None:
    with marks.changing(address) as mark:
        if not mark.is_sending:
            mark.not_before = 0
    _wake(address)
