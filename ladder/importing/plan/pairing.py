"""The stored result that each row stands for. Where that is not plain, it is asked."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.importing.plan import elsewhere, events
from ladder.importing.plan.arrival import Arrival
from ladder.importing.plan.edited_rows import find_edited_rows
from ladder.importing.plan.matching import Matches
from ladder.importing.plan.wording import sentence
from ladder.importing.questions import Question
from ladder.importing.refusals import at_line
from ladder.text.punctuation import labelled


class Pair(NamedTuple):
    result_id: int
    # Whether the result is one of this sheet's. Otherwise it came by another door.
    is_own: bool = False
    # Whether it was found by its likeness to a row that has gone.
    is_edited: bool = False
    # "changed" or "known", if it was asked about.
    answer: str = ""


def pair_rows(arrival: Arrival) -> dict[int, Pair]:
    """Each step has the rows and results that the steps before it have left."""
    pairs: dict[int, Pair] = {}
    # The rows that were called new games.
    new: set[int] = set()
    for step in (_in_their_sheet_or_event, _once_recorded, _edited, _by_another_door):
        taken = {line: pair.result_id for line, pair in pairs.items()}
        for line, pair in step(arrival, taken, new).items():
            if pair.answer == "new":
                new.add(line)
            else:
                pairs[line] = pair
    return pairs


def _in_their_sheet_or_event(arrival: Arrival, _taken: Matches, _new: set[int]) -> dict[int, Pair]:
    own = arrival.recognition.matches
    in_events = {line: arrival.in_its_game(line) for line, row in arrival.rows.items() if row.event}
    found = events.already_in(arrival.matcher, in_events, own)
    used = set(found.values())
    found |= {line: one for line, one in own.items() if line not in found and one not in used}
    return {line: Pair(one, is_own=own.get(line) == one) for line, one in found.items()}


def _open_rows(arrival: Arrival, taken: Matches) -> list[int]:
    """A row with a stand-in for its date can't be compared with the club's other results."""
    undated = set() if arrival.plan.answers.date else arrival.plan.reading.undated
    return [line for line in arrival.rows if line not in taken and line not in undated]


def _once_recorded(arrival: Arrival, taken: Matches, _new: set[int]) -> dict[int, Pair]:
    """Find the rows that were entered by hand or came in another file, even if corrected since."""
    history, ids = arrival.history, arrival.history.ids()
    rows = {line: arrival.in_its_game(line) for line in (_open_rows(arrival, taken) if ids else ())}
    return {
        line: Pair(result_id)
        for line, result_id in arrival.matcher.in_any_order(rows, ids, taken, dated=True).items()
        if any(version.ranked == rows[line].ranked for version in history.versions(result_id))
        and not events.always_clashed(history.versions(result_id), rows[line])
    }


def _edited(arrival: Arrival, taken: Matches, _new: set[int]) -> dict[int, Pair]:
    found, answers = arrival.recognition, arrival.plan.answers
    first_day = min((row.day for row in arrival.rows.values() if found.dated), default=date.min)
    current = sum(arrival.history.as_imported(one).day >= first_day for one in found.ids)
    # A file that lacks most of the sheet may be another one.
    is_sure = answers["same_sheet"] == "yes" or 2 * len(found.matches) >= current
    edited = find_edited_rows(arrival.matcher, arrival.rows, found.ids, taken, dated=found.dated)
    return {
        line: Pair(one, True, True, _ask(arrival, line, one, is_plain=is_plain and is_sure))
        for line, one, is_plain in edited
    }


def _by_another_door(arrival: Arrival, taken: Matches, new: set[int]) -> dict[int, Pair]:
    lines = _open_rows(arrival, taken) if arrival.history.present else ()
    rows = {line: arrival.in_its_game(line) for line in lines if line not in new}
    found = elsewhere.find(rows, arrival.history, {*arrival.recognition.ids, *taken.values()})
    asked = sorted(found.unclear.items())
    pairs = {line: Pair(one, answer=_ask(arrival, line, one)) for line, one in asked}
    return pairs | {line: Pair(result_id) for line, result_id in found.taken.items()}


def _ask(arrival: Arrival, line: int, result_id: int, *, is_plain: bool = False) -> str:
    """A plain correction is not asked about, though it can be called a new game."""
    names, ours = arrival.plan.names.shown, arrival.history.versions(result_id)[-1]
    theirs = arrival.rows[line]
    choices = {
        "changed": _("The same game, and the sheet is right: correct it"),
        "known": _("The same game: keep the stored one"),
        "new": _("Another game: add it"),
    }
    question = Question(
        f"line:{line}",
        _("Is line %(line)s a game that is in already, or a new one?") % {"line": line},
        choices,
        reading=choices["changed"] if is_plain else "",
        details=[
            labelled(_("Stored"), sentence(ours, names, theirs)),
            at_line(line, sentence(theirs, names, ours)),
        ],
        for_all={} if is_plain else {answer: answer for answer in choices},
    )
    return arrival.plan.answers.ask(question)
