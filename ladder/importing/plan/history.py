"""Every result that the club has or had, in each of its versions, without the paperwork."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ladder.models import Match
from ladder.models.records import Result, in_batches, results_in
from ladder.trail.models import Action, Change, Edit
from ladder.trail.successors import merged_players


class History:
    def __init__(self) -> None:
        self.present = dict(results_in(Match.objects.all(), paperwork=False))
        # The versions that edits replaced or deleted, oldest first.
        self.earlier: dict[int, list[Result]] = defaultdict(list)
        # The last import that corrected a result, with what it made of it.
        self.corrected: dict[int, tuple[int, Result]] = {}
        # The results that were deleted because their rows had left their sheet.
        self.dropped: set[int] = set()
        # A sheet's own row for a result that came by another door, where the two differ.
        self.taken: dict[int, Result] = {}
        # The imports that stand, newest first.
        self.imports: list[int] = []
        self._read_trail(self._sort_imports())

    def _sort_imports(self) -> set[int]:
        """Note the imports that stand, and return the edits that count for nothing."""
        undone_by = dict(Edit.objects.undoings().values_list("undoes", "id"))
        void = set()
        for edit in Edit.objects.imports().values_list("id", flat=True):
            undoings = [edit]
            while undoings[-1] in undone_by:
                undoings.append(undone_by[undoings[-1]])
            if len(undoings) % 2:
                self.imports.append(undoings.pop(0))
            void.update(undoings)
        return void

    def _read_trail(self, void: set[int]) -> None:
        changes = Change.objects.of_results().replacements().in_order()
        # What an Undo or its reporter took away was never meant to be here.
        undone = changes.filter(
            edit__action__in=[Action.UNDO, Action.WITHDRAW]
        ).of_deleted_results()
        forgotten = set(undone.values_list("row_id", flat=True))
        merged_into, imports = merged_players(), set(self.imports)

        def version(state: Any) -> Result:
            return Result.from_json(state).without_paperwork().reseated(merged_into)

        rows = changes.exclude(edit__in=void).values_list("row_id", "edit", "before", "after")
        for result_id, edit, before, after in rows.iterator():
            if result_id not in forgotten:
                self.earlier[result_id].append(version(before))
                self.dropped.discard(result_id)
                if edit in imports and not after and result_id not in self.present:
                    self.dropped.add(result_id)
                elif edit in imports and after:
                    self.corrected[result_id] = edit, version(after)

    def __contains__(self, result_id: int) -> bool:
        return result_id in self.present or result_id in self.earlier

    def ids(self) -> list[int]:
        return sorted(self.present.keys() | self.earlier.keys())

    def versions(self, result_id: int) -> list[Result]:
        present = [self.present[result_id]] if result_id in self.present else []
        taken = [self.taken[result_id]] if result_id in self.taken else []
        return [*taken, *self.earlier.get(result_id, ()), *present]

    def as_imported(self, result_id: int) -> Result:
        """Return the result as its sheet last had it, or else as it was first entered."""
        if result_id in self.taken:
            return self.taken[result_id]
        if result_id in self.corrected:
            return self.corrected[result_id][1]
        return self.earlier[result_id][0] if result_id in self.earlier else self.present[result_id]

    def was_edited_here(self, result_id: int) -> bool:
        """Whether an admin corrected the result. A change of game or a merge doesn't count."""
        present, imported = self.present.get(result_id), self.as_imported(result_id)
        return not present or present._replace(game=imported.game) != imported


def additions(ids: Iterable[int]) -> dict[int, int]:
    """Return the edit that first added each of these results."""
    added = Change.objects.of_results().additions().order_by("-id")
    return {
        result_id: edit
        for batch in in_batches(ids)
        for result_id, edit in added.filter(row_id__in=batch).values_list("row_id", "edit")
    }
