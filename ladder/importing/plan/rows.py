"""One decision for each row of a file, and for each of its sheet's results that has no row."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from ladder.importing.plan import events
from ladder.importing.plan.arrival import Arrival
from ladder.importing.plan.pairing import Pair
from ladder.importing.plan.plan import Decision, RowPlan
from ladder.models import SEATS
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.recording import same_game
from ladder.recording.comparing import differences
from ladder.trail.models import Change, Kind

# Notes are left alone: they are the admins' own, and anonymising may have cleared them.
_OPTIONAL = ("ranked", "score", *DETAILS)
# The fields that are corrected for each aspect in which a row differs, besides its own name.
_FIELDS = {
    "player": SEATS,
    "partners": SEATS,
    "winner": ["result", "score"],
    "time": ["played_at"],
    "sets": ["score"],
    "day": [],
    "event": [],
}


class RowDecider:
    def __init__(self, arrival: Arrival, pairs: dict[int, Pair]) -> None:
        self.arrival, self.history, self.plan = arrival, arrival.history, arrival.plan
        self.pairs, self.own = pairs, set(arrival.recognition.ids)
        paired = {pair.result_id for pair in pairs.values()}
        self.unpaired = sorted((self.history.present.keys() & self.own) - paired)

    def decide(self) -> list[RowPlan]:
        rows = [self._of_row(line) for line in self.arrival.rows]
        return [self._filed(row) if row.result_id else row for row in (*rows, *self._of_unpaired())]

    def _of_row(self, line: int) -> RowPlan:
        if not (pair := self.pairs.get(line)):
            row = self.arrival.in_its_game(line)
            return RowPlan(Decision.ADD, line, 0, None, row, row)
        old = self.history.present.get(pair.result_id)
        as_it_is = RowPlan(Decision.RECORDED, line, pair.result_id, old, old)
        if pair.result_id in self.history.dropped:
            return self._returning(as_it_is)
        if old and (pair.answer == "known" or not (pair.is_own or pair.answer)):
            return self._confirming(as_it_is, old)
        if old and not pair.is_own:
            new = same_game.overruled(old, self.arrival.in_its_game(line))
            return as_it_is._replace(decision=Decision.CORRECT, new=new, row=new)
        return self._of_own_row(as_it_is, pair) if pair.is_own else as_it_is

    def _returning(self, plan: RowPlan) -> RowPlan:
        """The row is back, after its result was deleted for having left."""
        row, last = self.arrival.rows[plan.line], self.history.versions(plan.result_id)[-1]
        row = row._replace(
            game=row.game or self.plan.game, notes=last.notes, event=last.event, round=last.round
        )
        return self._taken_unless_older(plan, row)

    def _confirming(self, plan: RowPlan, old: Result) -> RowPlan:
        row, sheet = self.arrival.in_its_game(plan.line), self.plan.sheet.id
        # Another sheet keeps its own row, and a name that is nobody's can't be kept.
        if self.history.sheet_of.get(plan.result_id, sheet) == sheet and min(row.players) > 0:
            plan = plan._replace(row=row)
        # It may be the row's game as it was before its players were corrected.
        if row.lineup != old.lineup or plan.result_id in self.history.imported:
            return plan
        new = same_game.filled_in(old, row._replace(notes="", event="", round=None))
        return plan._replace(decision=Decision.CONFIRM, new=new)

    def _of_own_row(self, plan: RowPlan, pair: Pair) -> RowPlan:
        line, result_id, history = plan.line, plan.result_id, self.history
        last_row = history.as_imported(result_id)
        if self._corrected(line, last_row) == last_row:
            return plan
        *earlier, ours = history.versions(result_id)
        theirs = self._corrected(line, ours)
        # Another file, or the entry form, may rightly know more of a game than this sheet.
        if theirs == ours or not (result_id in history.imported or pair.is_edited):
            return plan
        if not history.is_the_sheets(result_id) or self._names_the_anonymised(ours, theirs):
            return plan._replace(decision=Decision.KEEP_OURS, row=theirs)
        reverts = any(self._corrected(line, version) == version for version in earlier)
        if reverts and self._latest_addition < history.corrected_by.get(result_id, 0):
            return self._taken_unless_older(plan, theirs)
        return plan._replace(decision=Decision.CORRECT, new=theirs, row=theirs)

    def _taken_unless_older(self, plan: RowPlan, row: Result) -> RowPlan:
        if self._is_current:
            return plan._replace(decision=Decision.CORRECT, new=row, row=row)
        is_wanted = self.plan.answers.allow("change_back", _("Change them back"))
        return plan._replace(decision=Decision.OLDER, new=row if is_wanted else plan.old, row=row)

    def _corrected(self, line: int, recorded: Result) -> Result:
        """Return the result with whatever the row says differently."""
        row = self.arrival.rows[line]
        # Most rows of a large sheet are as they were, and this spares them the comparison.
        if (row if row.game else row._replace(game=recorded.game)) == recorded:
            return recorded
        is_dated = line not in self.plan.reading.undated or self._has_another_date
        row = self.arrival.matcher.read_as(row, recorded, dated=is_dated)
        aspects = differences(recorded, row)
        names = {name for aspect in aspects for name in _FIELDS.get(aspect, [aspect])}
        fields: Any = {name: getattr(row, name) for name in names - self._not_in_the_file}
        return recorded.with_outcome(fields.get("result", recorded.result))._replace(**fields)

    def _names_the_anonymised(self, ours: Result, theirs: Result) -> bool:
        """Whether the row has a new name for an anonymised player. It may be their own."""
        replaced = map(self.plan.names.by_id.get, set(ours.players) - set(theirs.players))
        return min(theirs.players) < 0 and any(player and player.anonymised for player in replaced)

    def _filed(self, plan: RowPlan) -> RowPlan:
        """Put a stored result in its row's event, and in the game now named for its sheet."""
        new, is_own = plan.new, plan.result_id in self.own
        if not new:
            return plan
        fields: dict[str, Any] = {}
        if row := self.arrival.in_events.get(plan.line):
            is_overruled = self.pairs[plan.line].answer == "changed"
            if events.is_joined(self.history, plan.result_id, row, is_own, is_overruled):
                fields = {"event": row.event, "round": row.round or new.round}
        names_its_game = plan.line and self.arrival.rows[plan.line].game
        may_move = is_own and plan.result_id in self.history.imported and not names_its_game
        if may_move and new.game == self.arrival.sheets_game != self.plan.game:
            fields["game"] = self.plan.game
        if not fields:
            return plan
        if plan.is_declined:
            plan = plan._replace(decision=Decision.RECORDED, row=None)
        row = plan.row or (self.history.as_imported(plan.result_id) if is_own else None)
        return plan._replace(new=new._replace(**fields), row=row and row._replace(**fields))

    def _of_unpaired(self) -> Iterator[RowPlan]:
        left_out = {line for lines in self.plan.reading.left_out.values() for line in lines}
        once_games = {line: row for line, row in self.arrival.as_before.items() if line in left_out}
        withdrawn = self.arrival.matcher.in_any_order(once_games, self.unpaired, {}, dated=False)
        lines = {result_id: line for line, result_id in withdrawn.items()}
        lines |= {pair.replaces: line for line, pair in self.pairs.items()}
        for result_id in self.unpaired:
            old = self.history.present[result_id]
            if result_id in lines and self.history.is_the_sheets(result_id):
                yield RowPlan(Decision.WITHDRAW, lines[result_id], result_id, old, None)
            elif result_id in self._spoilt:
                yield RowPlan(Decision.RECORDED, 0, result_id, old, old)
            else:
                is_deleted = self.plan.answers.allow("delete_gone", _("Delete them"))
                yield RowPlan(Decision.GONE, 0, result_id, old, None if is_deleted else old)

    @cached_property
    def _spoilt(self) -> set[int]:
        """Return the results whose rows have become bad lines, known by their players' names."""
        waiting = defaultdict(list)
        for result_id in self.unpaired[::-1]:
            waiting[frozenset(self.history.present[result_id].players)].append(result_id)
        found = set()
        for problem in self.plan.reading.problems if waiting else ():
            players = filter(None, map(self.plan.names.find, problem.line.cells))
            if ids := waiting.get(frozenset(player.pk for player in players)):
                found.add(ids.pop())
        return found

    @cached_property
    def _not_in_the_file(self) -> set[str]:
        """Return the details that this file has no columns for. Those stay as they are."""
        columns = {"ranked" if role == "casual" else role for role in self.plan.table.roles}
        rows, defaults = self.arrival.rows.values(), Result._field_defaults
        absent = set(_OPTIONAL) - columns
        return {
            name for name in absent if all(getattr(row, name) == defaults[name] for row in rows)
        }

    @cached_property
    def _is_current(self) -> bool:
        """Whether the file is surely no older copy: it has grown, or is the one that came last."""
        has_grown = len(self.pairs) < len(self.arrival.rows) and self._spoilt >= {*self.unpaired}
        return has_grown or self.arrival.is_as_last_time

    @cached_property
    def _has_another_date(self) -> bool:
        """Whether one night's sheet is back, unchanged, to be given the right date."""
        is_meant = self.plan.answers["date"] and self.plan.answers["same_sheet"] == "yes"
        days = {self.history.as_imported(one).day for one in self.own if is_meant}
        return len(days) == 1 and self.arrival.is_as_last_time

    @cached_property
    def _latest_addition(self) -> int:
        """The import that added the newest of the file's rows."""
        newest = max(self.arrival.recognition.matches.values(), default=0)
        first = Change.objects.of_row(Kind.RESULT, newest).in_order().first()
        return first.edit_id if first else 0
