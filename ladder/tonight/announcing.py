"""Telling others of a night's gains and losses: the club's chat, or whoever Share reaches."""

from collections.abc import Sequence
from hashlib import sha256

from django.http import HttpRequest

from ladder.chat import messages, posting
from ladder.nights import Night
from ladder.tonight import scoring
from ladder.web.sharing import message_about


def post(night: Night) -> None:
    """The same gains are posted only once."""
    changes = _changes(scoring.gains(night))
    digest = sha256(repr(changes).encode()).hexdigest()[:16]
    if digest != night.posted:
        night.posted = digest
        posting.post_gains(night.game, changes)


def shared(request: HttpRequest, night: Night, gains: Sequence[scoring.Gain], path: str) -> str:
    heading, changes = messages.gains_in_words(night.game, _changes(gains), str)
    return message_about(request, path, heading, [" · ".join(changes)])


def _changes(gains: Sequence[scoring.Gain]) -> list[tuple[int, float]]:
    return [(gain.player.id, gain.change) for gain in gains]
