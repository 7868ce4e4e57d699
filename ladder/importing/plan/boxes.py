"""The boxes in which a file's Box column puts its players."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from string import ascii_uppercase

from django.utils.translation import gettext as _

from ladder.club.event_results import EventKey
from ladder.club.events import Event
from ladder.importing.columns.table import Table
from ladder.importing.plan.matching import Rows
from ladder.importing.refusals import Refusal, quoted
from ladder.text import scores

_MOST_BOXES = 99
_MARK = re.compile(r"(?:[^\W\d]+\W+|box)?(\d{1,2}|[a-z])", re.IGNORECASE)

# Each player's box, counted from 1.
BoxOf = dict[int, int]


def in_file(table: Table, rows: Rows) -> dict[EventKey, BoxOf]:
    places = table.places("box")
    labels: dict[EventKey, dict[int, str]] = defaultdict(dict)
    for line in table.lines if places else ():
        if (row := rows.get(line.number)) and (label := line.pick(places)[0]):
            labels[row.event, row.game, row.doubles][line.number] = label
    return {key: _box_of(own, rows) for key, own in labels.items()}


def _box_of(labels: dict[int, str], rows: Rows) -> BoxOf:
    numbers = _numbered([*dict.fromkeys(labels.values())])
    found: BoxOf = {}
    for line, label in labels.items():
        for player in rows[line].players:
            if found.setdefault(player, numbers[label]) != numbers[label]:
                message = _(
                    "Line %(line)s puts a player in box %(box)s, and an earlier line in another. "
                    "Give each cycle its own event."
                )
                raise Refusal(message % {"line": line, "box": quoted(label)})
    return found


def _numbered(labels: list[str]) -> dict[str, int]:
    """Read 2, "Box 2" or B. Boxes that all have other names are in the order in which they come."""
    numbers = {label: _number(label) for label in labels}
    if all(numbers.values()):
        return numbers
    if any(numbers.values()):
        unread = next(label for label in labels if not numbers[label])
        message = _("Box %(box)s has no number, and others have. Give each box its number.")
        raise Refusal(message % {"box": quoted(unread)})
    if len(labels) > _MOST_BOXES:
        raise Refusal(_("An event can have at most %(most)s boxes.") % {"most": _MOST_BOXES})
    return {label: number for number, label in enumerate(labels, 1)}


def _number(label: str) -> int:
    if (number := scores.number(label)) in range(_MOST_BOXES + 1):
        return int(number or 0)
    found = _MARK.fullmatch(label)
    mark = found[1].upper() if found else "0"
    return int(mark) if mark.isdigit() else ascii_uppercase.find(mark) + 1


def with_players(event: Event, box_of: BoxOf) -> Event:
    """In a cycle that is run here, the organiser's word on a player's box holds."""
    if event.entrants:
        known = {*event.entrants}
        box_of = {player: box for player, box in box_of.items() if player not in known}
    count = max([len(event.boxes), *box_of.values()])
    boxes: list[list[int]] = [[] for _box in range(count)]
    stored = {player: number for number, box in enumerate(event.boxes, 1) for player in box}
    for player, number in (stored | box_of).items():
        boxes[number - 1].append(player)
    entrants = event.entrants and list(chain(event.entrants, box_of))
    return replace(event, boxes=boxes, entrants=entrants)


def reseated(event: Event, new_ids: Mapping[int, int]) -> Event:
    """Give the players whom the import has just added their own ids."""
    entrants, *boxes = (
        [new_ids.get(player, player) for player in players]
        for players in (event.entrants, *event.boxes)
    )
    return replace(event, entrants=entrants, boxes=boxes)
