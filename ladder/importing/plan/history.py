"""The results that the club has or had. They are read as needed, so a small file costs little."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models.fields.json import KT

from ladder.importing.plan.games import ClubGames
from ladder.models import Match, MatchQuerySet, sources
from ladder.models.records import Result, in_batches, results_in
from ladder.trail.models import Action, Change, ChangeQuerySet
from ladder.trail.successors import merged_players


def with_neighbours(days: Iterable[date]) -> set[date]:
    """Return these days, with the day before and the day after each."""
    return {day + timedelta(by) for day in days for by in (-1, 0, 1)}


class History:
    """Its results have no metadata, so that they compare with rows."""

    def __init__(self, games: ClubGames) -> None:
        self.present: dict[int, Result] = {}
        # The versions that edits replaced or deleted, oldest first.
        self.earlier: dict[int, list[Result]] = defaultdict(list)
        self.sheet_of: dict[int, int] = {}
        # The results that a sheet entered.
        self.imported: set[int] = set()
        # The import that last corrected a result.
        self.corrected_by: dict[int, int] = {}
        # The results that were deleted because their rows had left their sheet.
        self.dropped: set[int] = set()
        self._rows: dict[int, Result] = {}
        self._games = games
        self._merged_into = merged_players()

    def load_around(self, days: Iterable[date]) -> None:
        for batch in in_batches(with_neighbours(days)):
            changes = Change.objects.of_versions_played_on(batch)
            self._load(Match.with_byes.filter(played_on__in=batch), changes)

    def load_sheets(self, sheets: Collection[int]) -> dict[int, list[int]]:
        """Load all of these sheets' results, and return the ids of their games, by sheet."""
        deletions = Change.objects.of_results().deletions()
        for batch in in_batches(sheets):
            changes = deletions.filter(before__sheet__in=batch)
            self._load(Match.with_byes.filter(sheet__in=batch), changes)
        return {sheet: ids for sheet, ids in self.by_sheet().items() if sheet in sheets}

    def rows_written_as(
        self, digests: Container[str], sheets: Container[int]
    ) -> dict[str, list[Result]]:
        """Return how these sheets read the rows that had these cells, and load their results."""
        in_sheets = Match.with_byes.filter(sheet__isnull=False).order_by("id")
        stored = in_sheets.values_list("id", "sheet", KT("sheet_row__cells")).iterator()
        cells = {
            one: digest for one, sheet, digest in stored if digest in digests and sheet in sheets
        }
        self._load_ids(cells)
        found = defaultdict(list)
        for result_id, digest in cells.items():
            found[digest].append(self.as_imported(result_id))
        return found

    def by_sheet(self, *, byes: bool = False) -> dict[int, list[int]]:
        """Return the ids of each sheet's games, or else of its byes."""
        found = defaultdict(list)
        for result_id, sheet in self.sheet_of.items():
            if self.as_imported(result_id).is_bye == byes:
                found[sheet].append(result_id)
        return found

    def in_order(self, ids: Iterable[int]) -> list[int]:
        return sorted(ids, key=lambda result_id: (self.as_imported(result_id).played_at, result_id))

    def _load(self, matches: MatchQuerySet, changes: ChangeQuerySet) -> None:
        present = matches.values_list("id", flat=True)
        self._load_ids({*present, *changes.values_list("row_id", flat=True)})

    def _load_ids(self, ids: Iterable[int]) -> None:
        for batch in in_batches(sorted(result_id for result_id in ids if result_id not in self)):
            for result_id, result in results_in(Match.with_byes.filter(id__in=batch)):
                self.present[result_id] = result.without_metadata()
                self._note_sheet(result_id, result)
            self._read_trail(Change.objects.of_results().filter(row_id__in=batch))

    def _read_trail(self, changes: ChangeQuerySet) -> None:
        fields = "row_id", "edit__action", "edit", "before", "after"
        last: dict[int, tuple[str, Result]] = {}
        rows: Any = changes.replacements().in_order().values_list(*fields)
        for result_id, action, edit_id, before, after in rows.iterator():
            version = Result.from_json(before)
            last[result_id] = action, version
            # What an Undo took away was never meant to be here.
            if action != Action.UNDO:
                self.earlier[result_id].append(self._today(version.without_metadata()))
            if action == Action.IMPORT and after:
                self.corrected_by[result_id] = edit_id
        for result_id in last.keys() - self.present.keys():
            action, version = last[result_id]
            if action in (Action.UNDO, Action.WITHDRAW):
                self.earlier.pop(result_id, None)
                continue
            self._note_sheet(result_id, version)
            if action == Action.IMPORT:
                self.dropped.add(result_id)

    def _note_sheet(self, result_id: int, result: Result) -> None:
        if result.sheet:
            self.sheet_of[result_id] = result.sheet
        if result.entered_by == sources.SHEET:
            self.imported.add(result_id)
        if row := result.row:
            row, present = self._today(row), self.present.get(result_id)
            # Most are the same, and one copy saves memory.
            self._rows[result_id] = present if present == row else row

    def _today(self, result: Result) -> Result:
        """Return a version with its players, game and event as they are known now."""
        game = self._games.game_today(result.game)
        renamed = result if game == result.game else result._replace(game=game)
        if result.event:
            renamed = renamed._replace(event=self._games.event_today(result.event, game))
        return renamed.reseated(self._merged_into)

    def __contains__(self, result_id: int) -> bool:
        return result_id in self.present or result_id in self.earlier

    def ids(self) -> list[int]:
        return sorted(self.present.keys() | self.earlier.keys())

    def versions(self, result_id: int) -> list[Result]:
        """Return the result's row and each of its versions. The last is the latest."""
        row, present = self._rows.get(result_id), self.present.get(result_id)
        return [*filter(None, [row, *self.earlier.get(result_id, ()), present])]

    def as_imported(self, result_id: int) -> Result:
        """Return the result as its sheet last had it, or else as it was first entered."""
        return self._rows.get(result_id) or self.versions(result_id)[0]

    def is_the_sheets(self, result_id: int) -> bool:
        """Whether a sheet entered the result, and no admin has corrected or deleted it.

        A note, another game or a merge doesn't count as a correction.
        """
        present, row = self.present.get(result_id), self.as_imported(result_id)
        is_as_imported = present is not None and not present._replace(game=row.game).corrects(row)
        return is_as_imported and result_id in self.imported
