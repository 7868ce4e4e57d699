"""The stored result that each row stands for. Where that is not plain, it is asked."""

from collections import defaultdict
from collections.abc import Container, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ladder import clock
from ladder.importing.plan import events
from ladder.importing.plan.arrival import Arrival
from ladder.importing.plan.edited_rows import find_edited_rows
from ladder.importing.plan.history import History, with_neighbours
from ladder.importing.plan.matching import Matches, Rows
from ladder.importing.plan.wording import sentence
from ladder.importing.questions import Question
from ladder.importing.refusals import at_line
from ladder.models import Match, sources
from ladder.models.records import Result, in_batches, results_in
from ladder.recording import same_game
from ladder.text.punctuation import labelled

ABOUT_A_LINE = {
    "changed": _("The same game, and the sheet is right: correct it"),
    "known": _("The same game: keep the stored one"),
    "new": _("Another game: add it"),
}


class Pair(NamedTuple):
    result_id: int
    # Whether the result is one of this sheet's. Otherwise it came by another door.
    is_own: bool = False
    # Whether it was found by its likeness to a row that has gone.
    is_edited: bool = False
    # "changed" or "known", if it was asked about.
    answer: str = ""
    # The sheet's own result for the row, which has turned out to be this one over again.
    replaces: int = 0


class Pairing:
    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.history, self.matcher = arrival, arrival.history, arrival.matcher
        self.sheet, self.answers = arrival.recognition, arrival.plan.answers
        self.pairs: dict[int, Pair] = {}
        self.called_new: set[int] = set()

    def pair_rows(self) -> dict[int, Pair]:
        """Each step has the rows and results that the steps before it have left."""
        steps = self._in_sheet_or_event, self._once_recorded, self._edited, self._by_another_door
        for step in steps:
            found = step({line: pair.result_id for line, pair in self.pairs.items()})
            self.called_new |= {line for line in found if found[line].answer == "new"}
            self.pairs |= {line: found[line] for line in found if found[line].answer != "new"}
        return self.pairs

    def _in_sheet_or_event(self, _taken: Matches) -> dict[int, Pair]:
        own = self.sheet.matches
        found = events.already_in(self.matcher, self.arrival.in_events, own)
        used = set(found.values())
        found |= {line: one for line, one in own.items() if line not in found and one not in used}
        return {line: Pair(one, is_own=own.get(line) == one) for line, one in found.items()}

    def _open_rows(self, taken: Matches) -> dict[int, Result]:
        """A row with a stand-in for its date can't be compared with the club's other results."""
        undated = set() if self.answers.date else self.arrival.plan.reading.undated
        closed = taken.keys() | undated | self.called_new
        lines = self.arrival.rows if self.history.ids() else ()
        return {line: self.arrival.in_its_game(line) for line in lines if line not in closed}

    def _once_recorded(self, taken: Matches) -> dict[int, Pair]:
        """Find the rows that were entered by hand or came in another file, if corrected or not."""
        rows, versions = self._open_rows(taken), self.history.versions
        found = self.matcher.in_any_order(rows, self.history.ids(), taken, dated=True)
        return {
            line: Pair(result_id)
            for line, result_id in found.items()
            if any(version.ranked == rows[line].ranked for version in versions(result_id))
            and not events.always_clashed(versions(result_id), rows[line])
        }

    def _edited(self, taken: Matches) -> dict[int, Pair]:
        rows, sheet = self.arrival.rows, self.sheet
        first_day = min((row.day for row in rows.values() if sheet.dated), default=date.min)
        current = sum(self.history.as_imported(one).day >= first_day for one in sheet.ids)
        # A file that lacks most of the sheet may be another one.
        is_sure = self.answers["same_sheet"] == "yes" or 2 * len(sheet.matches) >= current
        edited = find_edited_rows(self.matcher, rows, sheet.ids, taken, dated=sheet.dated)
        return {
            line: Pair(one, True, True, self._ask(line, one, is_plain=is_plain and is_sure))
            for line, one, is_plain in edited
        }

    def _by_another_door(self, taken: Matches) -> dict[int, Pair]:
        """A correction can make two stored results one game, so corrected rows are tried too."""
        rows = self._open_rows(taken) | dict(self._corrected_rows())
        found, unclear = _stored_elsewhere(rows, self.history, {*self.sheet.ids, *taken.values()})
        pairs = {line: Pair(found[line], replaces=taken.get(line, 0)) for line in found}
        for line, result_id in sorted(unclear.items()):
            # An edited row has had its question.
            if not (line in self.pairs and self.pairs[line].is_edited):
                answer = self._ask(line, result_id)
                pairs[line] = Pair(result_id, answer=answer, replaces=taken.get(line, 0))
        return pairs

    def _corrected_rows(self) -> Iterator[tuple[int, Result]]:
        for line, pair in self.pairs.items():
            if not pair.is_own or pair.answer == "known":
                continue
            old, row = self.history.as_imported(pair.result_id), self.arrival.rows[line]
            is_dated = line not in self.arrival.plan.reading.undated
            game = row.game or self.arrival.plan.game
            is_moved = game != old.game or (is_dated and row.day != old.day)
            is_corrected = is_moved or row.pairing != old.pairing
            if is_corrected and self.history.is_the_sheets(pair.result_id):
                row = self.arrival.in_its_game(line)
                yield line, self.matcher.read_as(row, old, dated=is_dated)

    def _ask(self, line: int, result_id: int, *, is_plain: bool = False) -> str:
        """A plain correction is not asked about, though it can be called a new game."""
        names, theirs = self.arrival.plan.names.shown, self.arrival.rows[line]
        ours = self.history.versions(result_id)[-1]
        stored, written = sentence(ours, names, theirs), sentence(theirs, names, ours)
        question = Question(
            f"line:{line}",
            _("Is line %(line)s a game that is in already, or a new one?") % {"line": line},
            ABOUT_A_LINE,
            reading=ABOUT_A_LINE["changed"] if is_plain else "",
            details=[labelled(_("Stored"), stored), at_line(line, written)],
            for_all={} if is_plain else {answer: answer for answer in ABOUT_A_LINE},
        )
        return self.answers.ask(question)


def _stored_elsewhere(
    rows: Rows, history: History, excluding: Container[int]
) -> tuple[Matches, Matches]:
    """Find the games that came by another door, such as a report or another sheet.

    The rule of the same game is put to each row, and a result answers for one row only.
    Return the plain matches, and the likeliest result of each row that must be asked about.
    """
    candidates = _candidates(rows, history, excluding)
    plain: Matches = {}
    unclear: Matches = {}
    used: set[int] = set()
    # Those that agree are paired off first, so that none is left to a row that it doesn't fit.
    for most in (0, 1, 5):
        for line in sorted(candidates.keys() - unclear.keys()):
            for result_id, stored in candidates[line].items():
                is_free = result_id not in used
                if is_free and len(same_game.disagreements(stored, rows[line])) <= most:
                    unclear[line] = result_id
                    used.add(result_id)
                    break
    for line, own in list(unclear.items()):
        row, near = rows[line], candidates[line]
        rivals = {rival: near[rival] for rival in near if rival == own or rival not in used}
        if same_game.taken_unasked(row, rivals) and not events.clash(near[own], row):
            plain[line] = unclear.pop(line)
    return plain, unclear


def _candidates(
    rows: Rows, history: History, excluding: Container[int]
) -> dict[int, dict[int, Result]]:
    near: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    days = with_neighbours({row.day for row in rows.values()})
    for result_id, result in history.present.items():
        if result.day in days and result_id not in excluding:
            for day in with_neighbours([result.day]):
                near[result.lineup, day].append(result_id)
    if not near:
        return {}
    by_line = {line: near.get((row.lineup, row.day), []) for line, row in rows.items()}
    stored: dict[int, Result] = {}
    for batch in in_batches({result_id for ids in by_line.values() for result_id in ids}):
        stored.update(results_in(Match.with_byes.filter(id__in=batch)))
    found: dict[int, dict[int, Result]] = defaultdict(dict)
    for line, ids in by_line.items():
        for result_id in sorted(ids):
            result, row = stored[result_id], rows[line]
            if same_game.may_be(result, row) and not _is_another_sheets_game(result, row):
                found[line][result_id] = result
    return found


def _is_another_sheets_game(stored: Result, row: Result) -> bool:
    both_timed = clock.is_timed(stored.played_at) and clock.is_timed(row.played_at)
    is_from_a_sheet = stored.entered_by == sources.SHEET
    return is_from_a_sheet and not same_game.sheets_agree(row, stored, dated=both_timed)
