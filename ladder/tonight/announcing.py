"""Posting a night's gains and losses to the club's chat."""

from collections.abc import Sequence
from hashlib import sha256

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder.chat import posting
from ladder.chat.messages import link
from ladder.chat.services import as_text
from ladder.models.audience import real_names
from ladder.templatetags.formatting import signed
from ladder.tonight import scoring
from ladder.tonight.night import Night


def post(night: Night) -> None:
    """The same text is posted only once."""
    with override(settings.LANGUAGE_CODE), real_names(False):
        text = _about_night(night.game, scoring.gains(night))
    digest = sha256(text.encode()).hexdigest()[:16]
    if digest != night.posted:
        night.posted = digest
        posting.post(text)


def _about_night(game: str, gains: Sequence[scoring.Gain]) -> str:
    changes = (f"{as_text(gain.player.name)} {signed(gain.change, 0)}" for gain in gains)
    heading = _("Tonight’s gains and losses in %(game)s:") % {"game": as_text(game)}
    return "\n".join(filter(None, [heading, " · ".join(changes), link(reverse("standings"))]))
