"""Posting in the background, so that no chat can hold up or undo a result."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder.chat import messages, services
from ladder.chat.services import Answer
from ladder.storage import transactions
from ladder.storage.tickets import Tickets
from ladder.trail.models import Edit

logger = logging.getLogger(__name__)

SECONDS_BEFORE_RETRIES = (2, 10)
_FAILURES = Tickets("chat")
_FAILURE_SHOWN_FOR = timedelta(days=30)


@cache
def _queue(address: str) -> ThreadPoolExecutor:
    """Each chat has one thread, so its posts stay in order and a dead one holds up no other."""
    return ThreadPoolExecutor(1, "chat")


def announce(edit: Edit, **_signal: Any) -> None:
    post(lambda: messages.about(edit))


def post(compose: Callable[[], str]) -> None:
    """Post what `compose` returns, unless that is empty. It is called in the background too."""
    for address in settings.CHAT_URLS:
        _queue(address).submit(_deliver, address, compose)


def wait() -> None:
    """Return once every post so far has been delivered or given up on."""
    for address in settings.CHAT_URLS:
        _queue(address).submit(int).result()


def _deliver(address: str, compose: Callable[[], str]) -> None:
    try:
        with transactions.snapshot(), override(settings.LANGUAGE_CODE):
            text = compose()
        connection.close()
        if text:
            _note(address, _send_with_retries(address, text))
    except Exception as error:
        # Its text might hold the address.
        logger.error("A post to the chat failed with %s.", type(error).__name__)
    finally:
        connection.close()


def _send_with_retries(address: str, text: str) -> Answer:
    answer = services.send(address, text)
    for seconds in SECONDS_BEFORE_RETRIES:
        if answer.failure:
            time.sleep(seconds)
            answer = services.send(address, text)
    return answer


def _note(address: str, answer: Answer) -> None:
    """Keep a failure for the admin to see, until that chat next accepts a post."""
    if answer.failure:
        logger.warning("A post to %s failed. %s", *answer)
        failure = answer._asdict() | {"at": timezone.now().isoformat()}
        _FAILURES.put(address, failure, _FAILURE_SHOWN_FOR)
    elif earlier := _FAILURES.get(address):
        _FAILURES.discard([earlier.key])


def failures() -> list[tuple[Answer, datetime]]:
    """Return the last failure of each chat that has accepted nothing since."""
    found = (ticket.data for ticket in map(_FAILURES.get, settings.CHAT_URLS) if ticket)
    return [
        (Answer(one["service"], one["failure"]), datetime.fromisoformat(one["at"])) for one in found
    ]


def test() -> list[Answer]:
    """Post one message to each chat, once, and wait for the answers."""
    with override(settings.LANGUAGE_CODE):
        text = _("%(club)s will post its results here.") % {
            "club": services.as_text(settings.CLUB_NAME)
        }
    with ThreadPoolExecutor() as together:
        answers = list(together.map(lambda one: services.send(one, text), settings.CHAT_URLS))
    for address, answer in zip(settings.CHAT_URLS, answers, strict=True):
        _note(address, answer)
    return answers
