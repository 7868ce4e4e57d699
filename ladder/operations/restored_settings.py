"""Giving a restored club the settings that it had, wherever its old site kept them."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from ladder.club import club_settings
from ladder.club.club_settings import ClubSettings, Decision
from ladder.config.variables import CLUB_VARIABLES
from ladder.operations.backups import WouldBeOpen
from ladder.recording.editing import editing
from ladder.trail.models import Action

Header = dict[str, Any]


def bring_back(header: Header, own: ClubSettings, passcode: str, *, without_passcode: bool) -> None:
    """Call it once the backup's trail is loaded. `own` is what this site had before."""
    with editing(None, Action.CONFIGURE, author_name=_("backup")) as edit:
        for decision in _decisions(header, own, club_settings.load()).values():
            club_settings.decide(edit, decision)
        if passcode or without_passcode:
            club_settings.decide(edit, Decision.of("CLUB_PASSCODE", passcode))
        if header.get("had_passcode") and not (club_settings.load().passcode or without_passcode):
            raise WouldBeOpen(
                _(
                    "The club had a passcode, which the backup doesn’t hold, so every name and "
                    "result would be public. Give it a passcode."
                )
            )


def _decisions(header: Header, own: ClubSettings, restored: ClubSettings) -> dict[str, Decision]:
    """Return what the backup's trail lacks. Where the backup is silent, the site's own stays."""
    then = _texts(header)
    wanted = {name: Decision(name) for name in header.get("secrets_left_out", ())}
    if (chat := restored.decided_text("CHAT_URLS")) and "CHAT_URLS" not in wanted:
        wanted["CHAT_URLS"] = Decision("CHAT_URLS", chat, paused=True)
    for name, decision in own.decided.items():
        if name not in then and decision.value:
            wanted[name] = decision
    for name, text in then.items():
        is_the_machines_zone = name not in restored.decided and text == settings.TIME_ZONE
        if not (restored.has_decided(name, text) or is_the_machines_zone):
            wanted[name] = Decision(name, text)
    return wanted


def _texts(header: Header) -> dict[str, str]:
    """Older backups name fewer settings, and write some as numbers."""
    named = header.get("settings", {})
    return {name: str(named[name]) for name in CLUB_VARIABLES if name in named}


def notices(header: Header) -> Iterator[str]:
    """Say what is not as it was on the backup's site."""
    club = club_settings.load()
    if "settings" not in header:
        text = _("This older backup names no settings. Its days are read in %(zone)s.")
        yield text % {"zone": club.time_zone}
    for name, then in _texts(header).items():
        if name in club.fixed and club.value(name) != CLUB_VARIABLES[name].value_of(then):
            text = _(
                "The backup has %(name)s=%(then)s, but this site’s environment fixes it as %(now)s."
            )
            yield text % {"name": name, "then": then, "now": club.text(name)}
    if "had_passcode" not in header and not club.passcode:
        yield _(
            "The backup doesn’t say whether the club had a passcode. This site has none, so every "
            "name and result is public. You can set one in Settings."
        )
    if club.is_chat_paused:
        yield _("The chat is paused. Resume it in Settings, once the old site has stopped.")
    for name in header.get("secrets_left_out", ()):
        if name != "CLUB_PASSCODE" and not club.text(name):
            text = _(
                "The old site’s environment had %(name)s, which no backup holds. Set it again."
            )
            yield text % {"name": name}
