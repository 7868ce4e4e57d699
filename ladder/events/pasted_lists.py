"""Reading a pasted list of players, for a league's first boxes."""

import re
from collections import defaultdict
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ladder.models import Player
from ladder.models.player import players_by_key
from ladder.text.names import name_key, searchable
from ratings import boxes

_HEADING = re.compile(r"\W*(box|grup\w+|group\w*|division|división|poule)\W*(\d+|\w)\W*", re.I)
_NUMBERING = re.compile(r"^\s*\d+[.):]?\s+")
_MOST_NAMED = 5


def boxes_in(text: str, size: int) -> list[list[int]]:
    """Return the list's own boxes, if headings or empty lines part it, and else cut it to size."""
    known = _by_any_keyboard(players_by_key())
    groups: list[list[int]] = [[]]
    unknown, twice = [], []
    for line in text.splitlines():
        player = _player_in(line, known)
        if player and any(player.pk in group for group in groups):
            twice.append(line.strip())
        elif player:
            groups[-1].append(player.pk)
        elif not line.strip() or _HEADING.fullmatch(line):
            groups.append([])
        else:
            unknown.append(line.strip())
    if unknown:
        message = _("No active player is called: %(names)s. Mend the list, or add them first.")
        raise ValidationError(message % {"names": _some_of(unknown)})
    if twice:
        raise ValidationError(_("In the list twice: %(names)s.") % {"names": _some_of(twice)})
    groups = [group for group in groups if group]
    if len(groups) > 1 and min(map(len, groups)) > 1:
        return groups
    return boxes.draft([player for group in groups for player in group], size)


def _by_any_keyboard(by_key: dict[str, Player]) -> dict[str, Player]:
    """Add each name without its accents and punctuation, where that is one player's alone."""
    plain = defaultdict(set)
    for key, player in by_key.items():
        plain[searchable(key)].add(player)
    return {key: own.pop() for key, own in plain.items() if len(own) == 1} | by_key


def _player_in(line: str, known: Mapping[str, Player]) -> Player | None:
    """A line from a spreadsheet has other cells, and one from a message may be numbered."""
    spellings = (line, _NUMBERING.sub("", line), *re.split("[\t;,]", line))
    found = (known.get(key(spelling)) for key in (name_key, searchable) for spelling in spellings)
    return next((player for player in found if player and not player.retired), None)


def _some_of(names: list[str]) -> str:
    return "; ".join(name[:80] for name in names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)
