"""Sending one message to one chat, through Apprise. Its address is a secret, and never shown."""

import re
from typing import Any, NamedTuple

from django.conf import settings
from django.core.checks import CheckMessage
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

# What some chat reads as a mention, a link or formatting. Each has a twin that none does.
_HARMLESS = {ord(mark): ord(mark) + 0xFEE0 for mark in "@<>[]*_~`|#\\"}


class Answer(NamedTuple):
    service: str
    # "" if the message was accepted.
    failure: str


def as_text(typed: object) -> str:
    """Return what a user typed, so that it can't mention anyone or become a link."""
    one_line = " ".join(str(typed).split())
    return one_line.translate(_HARMLESS).replace("://", ":\u200b//")


def _chat(address: str) -> Any:
    """Return the chat, which is empty if the address is unknown."""
    # Imported here, since it is large and most clubs have no chat.
    import apprise

    # With no pictures of Apprise's own, which it would have the chat fetch from GitHub.
    asset = apprise.AppriseAsset(app_id="Ladder", image_url_mask="", image_url_logo="")
    return apprise.Apprise(address, asset=asset)


def check_addresses(**_options: Any) -> list[CheckMessage]:
    for number, address in enumerate(settings.CHAT_URLS, 1):
        if not len(_chat(address)):
            raise ImproperlyConfigured(
                f"CHAT_URLS must be webhook addresses, with spaces between, and number {number} is "
                "not one. Write an unknown service's https://host/path as jsons://host/path."
            )
    return []


def send(address: str, text: str) -> Answer:
    chat = _chat(address)
    service, result = str(chat[0].service_name), chat.notify(text, body_format="text")
    if result:
        return Answer(service, "")
    # The log may quote the address, so only the status is taken from it.
    status = re.search(r"error=(\d{3})", " ".join(map(str, result.logs())))
    if status:
        return Answer(service, _("It answered with error %(status)s.") % {"status": status[1]})
    return Answer(service, _("It could not be reached."))
