"""A result in words, for a question or a summary."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from ladder.models import Match
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.recording.comparing import differences
from ladder.text.dates import written
from ladder.text.punctuation import labelled
from ladder.text.scores import winner_first
from ladder.text.who_won import in_words


def sentence(result: Result, names: Mapping[int, str], beside: Result | None = None) -> str:
    """Describe the game, with any detail in which it differs from the one `beside` it."""
    a, b = (" & ".join(names.get(player, "?") for player in side) for side in result.sides)
    kind = _("(walkover)") if result.walkover else "" if result.ranked else _("(casual)")
    words = in_words(a, b, result.result), winner_first(result.score, result.result), kind
    when = [written(result.day), result.event]
    if result.round:
        when.append(_("round %(number)s") % {"number": result.round})
    parts = [labelled(", ".join(filter(None, when)), " ".join(filter(None, words)))]
    aspects = differences(beside, result) if beside else []
    for field in Match._meta.fields if aspects else ():
        if field.name in DETAILS and field.name in aspects and field.name != "white":
            parts.append(f"{field.verbose_name} {getattr(result, field.name) or '–'}")
    if result.white and "white" in aspects:
        parts.append(_("%(name)s had White") % {"name": a if result.white == "a" else b})
    if "time" in aspects and "day" not in aspects:
        parts.append(f"{result.played_at:%H:%M}")
    if "game" in aspects and beside and beside.game and result.game:
        parts.append(result.game)
    return ", ".join(parts)
