"""Telling others of a night's gains and losses: the club's chat, or whoever Share reaches."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder.chat import posting
from ladder.chat.messages import link
from ladder.chat.services import as_text
from ladder.loading import rosters
from ladder.models.audience import real_names
from ladder.nights import Night
from ladder.templatetags.formatting import signed
from ladder.tonight import scoring
from ladder.web.sharing import message_about


def post(night: Night) -> None:
    """The same text is posted only once."""
    with override(settings.LANGUAGE_CODE):
        lines = _in_words(night, scoring.gains(night), as_text)
    text = "\n".join(filter(None, [*lines, link(reverse("standings"))]))
    digest = sha256(text.encode()).hexdigest()[:16]
    if digest != night.posted:
        night.posted = digest
        posting.post(text)


def shared(request: HttpRequest, night: Night, gains: Sequence[scoring.Gain], path: str) -> str:
    heading, changes = _in_words(night, gains, str)
    return message_about(request, path, heading, [changes])


def _in_words(
    night: Night, gains: Sequence[scoring.Gain], plain: Callable[[str], str]
) -> tuple[str, str]:
    # The organiser's own page has real names, and this leaves it.
    with real_names(False):
        roster = rosters.roster()
    changes = (f"{plain(roster[gain.player.id].name)} {signed(gain.change, 0)}" for gain in gains)
    heading = _("Tonight’s gains and losses in %(game)s:") % {"game": plain(night.game)}
    return heading, " · ".join(changes)
