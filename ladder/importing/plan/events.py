"""Which stored result a row in an event is, and which results the file puts in an event."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from operator import attrgetter

from django.utils.translation import gettext as _

from ladder.club.event_list import Events
from ladder.club.event_results import EventKey
from ladder.club.events import Event, EventKind
from ladder.importing.columns.table import Table
from ladder.importing.plan import boxes
from ladder.importing.plan.history import History
from ladder.importing.plan.matching import Matcher, Matches, Rows
from ladder.importing.plan.plan import Decision, Plan
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import Refusal, listed, quoted
from ladder.models.records import Result
from ladder.text.names import MAX_NAME, is_visible, loose_key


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


def is_joined(
    history: History, result_id: int, row: Result, is_own: bool, is_overruled: bool
) -> bool:
    """Whether a stored result is to get its row's event and round."""
    versions = history.versions(result_id)
    stored, last_row = versions[-1], history.as_imported(result_id)
    if is_entered_as(stored, row):
        return False
    # A game that is corrected to a bye can't stay outside an event.
    if is_overruled or (row.is_bye and not stored.event):
        return True
    # What an admin has changed stays, and an older copy of a sheet changes nothing back.
    is_news = not any(is_entered_as(version, row) for version in versions)
    return is_news and ((is_own and is_entered_as(last_row, stored)) or not clash(stored, row))


def key_of(result: Result) -> EventKey:
    return result.event, result.game, bool(result.partner_a)


def as_the_file_has_them(plan: Plan, events: Events, rows: Rows) -> list[Event]:
    """Return the events that get a kind or boxes.

    A file gives a kind only to an event that has none. An answer overrules any.
    """
    given, box_of = plan.answers["event_kind"], boxes.in_file(plan.table, rows)
    kinds: dict[EventKey, str] = dict.fromkeys(box_of, EventKind.BOXES.value)
    kinds |= (
        dict.fromkeys(map(key_of, rows.values()), given) if given else _kinds_in(plan.table, rows)
    )
    filled = (
        {key_of(row.new) for row in plan.rows if row.new and row.new != row.old} if kinds else ()
    )
    changed = []
    for key, kind in kinds.items():
        # An event that was deleted here stays so, unless the file brings results to it.
        if not (stored := events.called(*key) or (key in filled and Event(*key))):
            continue
        event = replace(stored, kind=kind if given else stored.kind or kind)
        if event.doubles and event.kind in (EventKind.BOXES, EventKind.KNOCKOUT):
            message = _("%(event)s has doubles. Box leagues and cups are for singles.")
            raise Refusal(message % {"event": quoted(event.name)})
        if event.kind == EventKind.BOXES and key in box_of:
            event = boxes.with_players(event, box_of[key])
        if (event.kind, event.boxes) != (stored.kind, stored.boxes):
            changed.append(event)
    return changed


def notes(plan: Plan, rows: Rows, sheets_events: set[str]) -> Iterator[str]:
    """`rows` are the file's rows that are in an event."""
    stored = {row.line: row.new for row in plan.rows if row.line in rows and row.new}
    if kept := sorted(line for line in stored if not is_entered_as(stored[line], rows[line])):
        note = _("These lines’ results keep the event and round they have here: %(lines)s.")
        yield note % {"lines": listed(kept)}
    if "box" in plan.table.roles and not rows and not sheets_events:
        yield _("The boxes are kept only if you name the event.")
    if sheets_events and not rows and plan.rows_to(Decision.ADD):
        note = _("The sheet has results in %(events)s. Name the event, or new ones get none.")
        yield note % {"events": listed([*map(quoted, sorted(sheets_events))])}


def _kinds_in(table: Table, rows: Rows) -> dict[EventKey, str]:
    known = {loose_key(kind): kind for kind in EventKind.values}
    kinds: dict[EventKey, str] = {}
    places = table.places("event_kind")
    for line in table.lines if places else ():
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


def ask_for_event(table: Table, answers: Answers) -> None:
    name, has_own = answers["event"], "event" in table.roles and not table.column("event").empty
    if name and not (is_visible(name) and len(name) <= MAX_NAME):
        message = _("An event’s name has from 1 to %(most)s letters.") % {"most": MAX_NAME}
        raise Unanswered(Question("event", message, typed="text"))
    if not has_own and (table.format == "trf" or answers["event_kind"]):
        answers.ask(Question("event", _("The file does not name its event."), typed="text"))
    else:
        reading = _("As in the file") if has_own else _("None")
        answers.ask(Question("event", _("The event that every row is in"), {}, "text", reading))
    kinds, reading = dict(EventKind.choices), _("As the games show")
    answers.ask(Question("event_kind", _("Kind of event"), kinds, reading=reading))
