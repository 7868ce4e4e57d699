"""Knowing a file as a sheet that was imported before, by its rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import chain
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.options import Question
from ladder.importing.plan import similarity
from ladder.importing.plan.edited_rows import find_mends
from ladder.importing.plan.history import History
from ladder.importing.plan.matching import Matcher, Matches, Rows
from ladder.importing.plan.sheet_notes import Sheet
from ladder.importing.plan.similar_sheets import FEWEST_TELLING, under_other_dates, without_dates
from ladder.models.match import FIRST_GAME
from ladder.text.dates import written
from ladder.trail.models import Edit

_NEARLY_ALL = 0.8


class Recognition(NamedTuple):
    # The earlier imports that this file continues, newest first.
    sheets: Sequence[Sheet] = ()
    matches: Matches = {}
    # False where the rows were matched without their dates.
    dated: bool = True
    # False where most rows differ a little, so that none is taken as changed without asking.
    sure: bool = True

    @property
    def latest_ids(self) -> list[int]:
        """Return the ids of the sheet's results at its last import, in its order."""
        if self.sheets and self.sheets[0].whole:
            return self.sheets[0].ids
        return [one for sheet in reversed(self.sheets) for one in sheet.ids]

    @property
    def lineage(self) -> set[int]:
        """Return this sheet's earlier imports. It corrects only the results that they added."""
        return {edit for sheet in self.sheets for edit in (sheet.edit, *sheet.follows)}

    @property
    def unread(self) -> set[str]:
        return {detail for sheet in self.sheets for detail in sheet.unread}

    @property
    def imported_on(self) -> str:
        when = Edit.objects.values_list("at", flat=True).get(pk=self.sheets[0].edit)
        return written(timezone.localdate(when))

    def game(self, history: History, rows: Rows) -> str:
        """Return the game that the sheet's rows are in where they name none, or else ""."""
        ids = [one for line, one in self.matches.items() if not rows[line].game]
        if not any(row.game for row in rows.values()):
            ids = ids or self.latest_ids
        games = Counter(history.versions(one)[-1].game for one in ids)
        return games.most_common(1)[0][0] if games else ""


class Recogniser:
    def __init__(self, matcher: Matcher, rows: Rows, undated: set[int]) -> None:
        self.matcher, self.history = matcher, matcher.history
        self.rows, self.undated = rows, undated

    def among(self, sheets: Sequence[Sheet], game: str, answer: str) -> Recognition:
        """Find the file among earlier imports. `game` and `answer` are what the user gave."""
        if answer == "no" or not self.rows:
            return Recognition()
        game = "" if all(row.game for row in self.rows.values()) else game
        if game:
            sheets = [sheet for sheet in sheets if self._games_of(sheet) & {game, FIRST_GAME}]
        has_dates = not self.undated.issuperset(self.rows)
        dated = [sheet for sheet in sheets if sheet.dated and has_dates]
        undated = [sheet for sheet in sheets if not (sheet.dated and has_dates)]
        found = self._by_day(dated) or self._by_order(undated)
        if found and self._fits_game(found, game):
            return found
        return self._as_answered(found or self._resembled(dated, undated), answer)

    def _as_answered(self, doubtful: Recognition | None, answer: str) -> Recognition:
        if answer == "yes" and not doubtful:
            raise Question(_("No earlier sheet is like this file."), "same_sheet", ["no"])
        if doubtful and not answer:
            message = _("This is much like the sheet imported on %(day)s. Is it that one, changed?")
            raise Question(message % {"day": doubtful.imported_on}, "same_sheet", ["yes", "no"])
        return doubtful or Recognition()

    def _fits_game(self, found: Recognition, game: str) -> bool:
        """Whether the sheet can be this game's. One that named no game must match in full."""
        is_whole = len(found.matches) >= len(found.latest_ids)
        return not game or is_whole or game in self._games_of(found.sheets[0])

    def _games_of(self, sheet: Sheet) -> set[str]:
        return {version.game for one in sheet.ids for version in self.history.versions(one)}

    def _by_day(self, sheets: Sequence[Sheet]) -> Recognition | None:
        """Match a dated file. It continues a sheet if they share half the rows of the shorter."""
        lines = defaultdict(list)
        for line, row in self.rows.items() if sheets else ():
            lines[None if line in self.undated else row.day].append(line)
        related, sure, matches = [], False, {}
        for sheet in sheets:
            days = {version.day for one in sheet.ids for version in self.history.versions(one)}
            near = sorted({day + timedelta(by) for day in days for by in (-1, 0, 1)})
            rows = {line: self.rows[line] for day in (*near, None) for line in lines.get(day, ())}
            own, size = self._matches(rows, sheet.ids), min(len(self.rows), len(sheet.ids))
            shares_half = 2 * len(own) >= size
            if shares_half or (
                size > 2 and len(own) + self._near_misses(rows, sheet, own) >= _NEARLY_ALL * size
            ):
                related.append(sheet)
                sure, matches = sure or shares_half, own
        if related[1:]:
            ids = dict.fromkeys(chain.from_iterable(sheet.ids for sheet in related))
            matches = self._matches(self.rows, list(ids))
        return Recognition(related, matches, sure=sure) if related else None

    def _matches(self, rows: Rows, ids: Sequence[int]) -> Matches:
        matches = self.matcher.by_day(rows, ids)
        # A row with no date of its own may have been given another one last time.
        undated = {line: row for line, row in rows.items() if line in self.undated}
        return matches | self.matcher.in_any_order(undated, ids, matches, dated=False)

    def _near_misses(self, rows: Rows, sheet: Sheet, matches: Matches) -> int:
        """Count the rows that differ from one of the sheet's, but not in their time."""
        return sum(
            clock.same_time(rows[line].played_at, self.history.as_imported(one).played_at)
            for line, one, _plain in find_mends(self.matcher, rows, sheet.ids, matches, dated=True)
        )

    def _by_order(self, sheets: Sequence[Sheet]) -> Recognition | None:
        """Match an undated file. One row proves nothing, so the whole order is compared."""
        return _best((sheet, self._in_order(sheet) or self._only_sorted(sheet)) for sheet in sheets)

    def _resembled(self, dated: Sequence[Sheet], undated: Sequence[Sheet]) -> Recognition | None:
        return _best(
            (sheet, resembles(self.matcher, self.rows, sheet.ids))
            for sheets, resembles in ((dated, under_other_dates), (undated, without_dates))
            for sheet in sheets
        )

    def _only_sorted(self, sheet: Sheet) -> Matches | None:
        if not FEWEST_TELLING <= len(sheet.ids) == len(self.rows):
            return None
        matches = self.matcher.in_any_order(self.rows, sheet.ids, {}, dated=False)
        return matches if len(matches) == len(self.rows) else None

    def _in_order(self, sheet: Sheet) -> Matches | None:
        """Return the matches if the file has the sheet's rows in order, but for a few."""
        matches, breaks = self.matcher.in_sequence(self.rows, sheet.ids)
        size = min(len(self.rows), len(sheet.ids))
        # One row says something only at the top of a sheet that had no more.
        telling = size > 1 or (len(sheet.ids) == 1 and min(self.rows) in matches)
        rescored = sum(
            not similarity.agree(self.rows[line], self.history.as_imported(one), dated=False)
            for line, one in matches.items()
        )
        if not telling or breaks + rescored > size // FEWEST_TELLING:
            return None
        # Rows may have moved, but a new row that happens to repeat a mended one has not.
        mends = find_mends(self.matcher, self.rows, sheet.ids, matches, dated=False)
        taken = matches | {mend.line: mend.result_id for mend in mends if mend.plain}
        return matches | self.matcher.in_any_order(self.rows, sheet.ids, taken, dated=False)


def _best(compared: Iterable[tuple[Sheet, Matches | None]]) -> Recognition | None:
    """Return the sheet with most matches, of those that were compared without dates."""
    found = (Recognition([one], its, dated=False) for one, its in compared if its is not None)
    return max(found, key=lambda one: len(one.matches), default=None)
