"""The rows that have changed since their sheet came in, and what is to be done about each."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ladder.importing.plan import similarity
from ladder.importing.plan.matching import Matches
from ladder.importing.plan.source import Arrival
from ladder.models import SEATS
from ladder.models.field_groups import DETAILS
from ladder.models.records import Result
from ladder.text import scores
from ladder.trail.models import Change, Kind

# Notes are left alone: they are the admins' own, and anonymising may have cleared them.
_CORRECTED = ("ranked", "score", *DETAILS)
_FIELDS = {
    "name": SEATS,
    "partners": SEATS,
    "winner": ["result"],
    "date": ["played_at"],
    "game": ["game"],
}


class Difference(NamedTuple):
    line: int
    result_id: int
    # None for a result that was deleted here.
    ours: Result | None
    theirs: Result


@dataclass
class Changes:
    corrections: list[Difference] = field(default_factory=list)
    # Entered or edited here, so ours stay.
    conflicts: list[Difference] = field(default_factory=list)
    # Back to an earlier version, in what may be an older copy of the sheet.
    outdated: list[Difference] = field(default_factory=list)

    @property
    def lines(self) -> set[int]:
        return {change.line for change in (*self.corrections, *self.conflicts, *self.outdated)}


class SheetComparison:
    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.history = arrival, arrival.matcher.history

    def changes(self, matches: Matches, edited: Collection[int], *, has_grown: bool) -> Changes:
        """List the changes. `matches` holds the sheet's rows, and `edited` the changed ones."""
        history, found = self.history, Changes()
        changed = {
            line: one
            for line, one in sorted(matches.items())
            if one not in history.dropped and self._alters(line, history.as_imported(one))
        }
        for line, result_id in changed.items():
            ours, *earlier = history.versions(result_id)[::-1]
            own = result_id in history.imported
            # Another file, or the entry form, may rightly know more of a game than this sheet.
            if not self._alters(line, ours) or not (own or line in edited):
                continue
            theirs = self._corrected(line, ours)
            reverts = not all(self._alters(line, version) for version in earlier)
            if (
                not own
                or self._names_the_anonymised(ours, theirs)
                or history.was_edited_here(result_id)
            ):
                group = found.conflicts
            elif reverts and not (has_grown or self._is_newer_than_correction(result_id)):
                group = found.outdated
            else:
                group = found.corrections
            group.append(Difference(line, result_id, history.present.get(result_id), theirs))
        return found

    def _names_the_anonymised(self, ours: Result, theirs: Result) -> bool:
        """Whether the row has a new name for an anonymised player. It may be their own."""
        has_new_name = any(player < 0 for player in theirs.players)
        replaced = set(ours.players) - set(theirs.players)
        return has_new_name and not self.arrival.file_players.anonymised.isdisjoint(replaced)

    def returns(self, matches: Matches) -> list[Difference]:
        """Return the rows that are back, after their results were deleted for having left."""
        found = []
        for line, result_id in sorted(matches.items()) if self.history.dropped else ():
            if result_id in self.history.dropped:
                row, last = self.arrival.rows[line], self.history.versions(result_id)[-1]
                result = row._replace(
                    game=row.game or last.game, notes=last.notes, event=last.event, round=last.round
                )
                found.append(Difference(line, result_id, None, result))
        return found

    def _alters(self, line: int, recorded: Result) -> bool:
        row = self.arrival.rows[line]
        # Most rows of a large sheet are as they were, and this spares them the comparison.
        if (row if row.game else row._replace(game=recorded.game)) == recorded:
            return False
        return self._corrected(line, recorded) != recorded

    def _corrected(self, line: int, recorded: Result) -> Result:
        """Return the result with whatever the row says differently."""
        row = similarity.turned_to(
            self.arrival.rows[line], recorded, self.arrival.file_players.namesakes
        )
        differences = similarity.differences(
            row, recorded, dated=line not in self.arrival.reading.undated
        )
        names = {
            "walkover",
            *self._details,
            *(name for aspect in differences for name in _FIELDS.get(aspect, ())),
        }
        if "winner" not in differences and scores.sets_in(row.score) == scores.sets_in(
            recorded.score
        ):
            names.discard("score")
        fields: Any = {name: getattr(row, name) for name in names}
        return recorded.with_outcome(fields.get("result", recorded.result))._replace(**fields)

    @cached_property
    def _details(self) -> set[str]:
        """Return the details that this file has columns for. The others stay as they are."""
        columns = {"ranked" if role == "casual" else role for role in self.arrival.table.roles}
        rows, defaults = self.arrival.rows.values(), Result._field_defaults
        return {
            name
            for name in _CORRECTED
            if name in columns or any(getattr(row, name) != defaults[name] for row in rows)
        }

    def _is_newer_than_correction(self, result_id: int) -> bool:
        """Whether the file has a row that came with this result's last correction, or after."""
        return self._latest_addition >= self.history.corrected_by.get(result_id, 0)

    @cached_property
    def _latest_addition(self) -> int:
        newest = max(self.arrival.recognition.matches.values(), default=0)
        first = Change.objects.of_row(Kind.RESULT, newest).in_order().first()
        return first.edit_id if first else 0
