"""Which stored result a row in an event is, and which results the file puts in an event."""

from collections import defaultdict
from collections.abc import Container, Hashable
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.club.events import EventKind
from ladder.importing.options import Refusal, quoted
from ladder.importing.plan.history import History
from ladder.importing.plan.matching import Matcher, Matches, Rows
from ladder.importing.plan.source import Arrival
from ladder.models.records import Result
from ladder.text.names import loose_key

# An event's name, its game, and whether it is doubles.
EventKey = tuple[str, str, bool]


class EventEntry(NamedTuple):
    event: str
    round: int | None

    def given_to(self, result: Result) -> Result:
        return result._replace(event=self.event, round=self.round)


def is_entered_as(stored: Result, row: Result) -> bool:
    """Whether the result has the row's event, and its round if it gives one."""
    return stored.event == row.event and row.round in (None, stored.round)


def clash(stored: Result, row: Result) -> bool:
    """Whether they name different events or rounds, and so may well be two games."""
    if not (stored.event and row.event):
        return False
    return not (is_entered_as(stored, row) or is_entered_as(row, stored))


def always_clashed(versions: list[Result], row: Result) -> bool:
    in_events = [version for version in versions if version.event]
    return bool(in_events) and all(clash(version, row) for version in in_events)


def already_in(matcher: Matcher, rows: Rows, own: Matches) -> Matches:
    """Match rows to the results of their own round, and then of their own event.

    This comes before other matching, which could take a ladder game of the same day for one.
    `own` holds the rows that their sheet has recognised.
    """
    stored = {one: result for one, result in matcher.history.present.items() if result.event}
    found: Matches = {}
    for key in (attrgetter("event", "round"), attrgetter("event")):
        used = set(found.values())
        free: dict[Hashable, set[int]] = defaultdict(set)
        for result_id in stored.keys() - used:
            free[key(stored[result_id])].add(result_id)
        waiting: dict[Hashable, dict[int, Result]] = defaultdict(dict)
        for line, row in rows.items():
            if line in found:
                continue
            if own.get(line) in free[key(row)]:
                found[line] = own[line]
                free[key(row)].remove(own[line])
            else:
                waiting[key(row)][line] = row
        for group, lines in waiting.items():
            matches = matcher.in_any_order(lines, free[group], {}, dated=True)
            found |= {
                line: one for line, one in matches.items() if not clash(stored[one], rows[line])
            }
    return found


def entries(
    history: History, rows: Rows, matches: Matches, own: Container[int], overruling: Container[int]
) -> dict[int, EventEntry]:
    """Return the new event and round of each stored result that gets one, by its id.

    `own` holds the sheet's results, and `overruling` the lines that were called right.
    """
    found = {}
    for line in rows.keys() & matches.keys():
        row, result_id = rows[line], matches[line]
        versions = history.versions(result_id)
        stored, last_row = versions[-1], history.as_imported(result_id)
        if is_entered_as(stored, row) or not (
            result_id in history.present or result_id in history.dropped
        ):
            continue
        # What an admin has changed stays, and an older copy of a sheet changes nothing back.
        is_news = not any(is_entered_as(version, row) for version in versions)
        is_the_sheets_say = result_id in own and is_entered_as(last_row, stored)
        # A game that is corrected to a bye can't stay outside an event.
        must = line in overruling or (row.is_bye and not stored.event)
        if must or (is_news and (is_the_sheets_say or not clash(stored, row))):
            found[result_id] = EventEntry(row.event, row.round or stored.round)
    return found


def key_of(result: Result) -> EventKey:
    return result.event, result.game, bool(result.partner_a)


def kinds_given(arrival: Arrival, rows: Rows) -> dict[EventKey, str]:
    """Return the kind that the options or the file give each of these rows' events."""
    if arrival.options.event_kind:
        return dict.fromkeys(map(key_of, rows.values()), arrival.options.event_kind)
    known = {loose_key(kind): kind for kind in EventKind.values}
    kinds: dict[EventKey, str] = {}
    places = arrival.table.places("event_kind")
    for line in arrival.table.lines if places else ():
        if line.number not in rows or not (text := line.pick(places)[0]):
            continue
        if not (kind := known.get(loose_key(text))):
            message = _("Line %(line)s: %(text)s is not a kind of event. The kinds are %(kinds)s.")
            values = {"line": line.number, "text": quoted(text), "kinds": ", ".join(known.values())}
            raise Refusal(message % values)
        if kinds.setdefault(key_of(rows[line.number]), kind) != kind:
            message = _("Line %(line)s gives its event another kind than an earlier line does.")
            raise Refusal(message % {"line": line.number})
    return kinds
