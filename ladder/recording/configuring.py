"""Changing the club's settings. It is one edit, which can be undone."""

from collections.abc import Mapping

from ladder.club import club_settings
from ladder.club.club_settings import Decision
from ladder.recording.editing import Author, editing
from ladder.trail.models import Action, Edit


def configure(author: Author, texts: Mapping[str, str]) -> Edit:
    """Take texts that are known to be good, by variable. A blank one goes back to the default."""
    with editing(author, Action.CONFIGURE) as edit:
        club = club_settings.load()
        for name, text in texts.items():
            # The same passcode would get another hash, and so sign every phone out.
            if not club.has_decided(name, text):
                club_settings.decide(edit, Decision.of(name, text))
    return edit
