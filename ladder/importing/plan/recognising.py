"""Knowing a file as a sheet that was imported before, by its rows. Where in doubt, it asks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.plan.edited_rows import find_edited_rows
from ladder.importing.plan.history import History, with_neighbours
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.matching import Matcher, Matches, Rows, layouts
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.values.reading import Reading
from ladder.models.records import Result

# Fewer rows than this are alike by chance.
_FEWEST_TELLING = 4
_MOST = 0.75
# Dates that were misread are put right soon, so only so many sheets are searched for them.
_RECENT_SHEETS = 20


class Recognition(NamedTuple):
    # The sheets that this file continues, newest first.
    sheets: Sequence[Sheet] = ()
    # Their results, in the sheet's order.
    ids: Sequence[int] = ()
    matches: Matches = {}
    # False where the rows were matched without their dates.
    dated: bool = True
    # False where the file is only like the sheet, so that the user has the last word.
    plain: bool = True

    def game(self, history: History, rows: Rows) -> str:
        """Return the game that the sheet's rows are in where they name none, or else ""."""
        ids: Sequence[int] = [one for line, one in self.matches.items() if not rows[line].game]
        if not any(row.game for row in rows.values()):
            ids = ids or self.ids
        games = Counter(history.versions(result_id)[-1].game for result_id in ids)
        return games.most_common(1)[0][0] if games else ""


def as_read_before(rows: Rows, reading: Reading, earlier: Mapping[str, list[Result]]) -> Rows:
    """Return how a sheet has read each line before, for those that are now read otherwise.

    So another answer about a sheet can't make it look like another sheet.
    """
    found = {}
    olds = ((cells, old) for cells in earlier for old in earlier[cells])
    known = {(cells, day, old.pairing) for cells, old in olds for day in (old.day, None)}
    for line, cells in reading.cells.items() if earlier else ():
        row, is_dated = rows.get(line), line not in reading.undated
        is_known = row and (cells, row.day if is_dated else None, row.pairing) in known
        if cells in earlier and not is_known:
            old = earlier[cells][-1]
            found[line] = old._replace(game=old.game if row and row.game else "")
    return found


class Recogniser:
    def __init__(self, matcher: Matcher, rows: Rows, undated: set[int], answers: Answers) -> None:
        self.matcher, self.history = matcher, matcher.history
        self.undated, self.answers = undated, answers
        # A sheet is known by its games, since its byes are read only when it is in an event.
        self.rows = {line: row for line, row in rows.items() if not row.is_bye}
        self.byes = {line: row for line, row in rows.items() if row.is_bye}
        self.has_events = any(row.event for row in rows.values())
        self.has_dates = not undated.issuperset(self.rows)

    def among(self, sheets: Sequence[Sheet]) -> Recognition:
        if self.answers["same_sheet"] == "no" or not self.rows:
            return Recognition()
        found = self._by_days(sheets) or self._by_order(sheets)
        if not found and self.answers["same_sheet"] == "yes":
            message = _("No earlier sheet is like this file.")
            raise Unanswered(Question("same_sheet", message, {"no": _("It is a new sheet")}))
        return self._with_byes(found) if found and self.has_events else found or Recognition()

    def _with_byes(self, found: Recognition) -> Recognition:
        by_sheet = self.history.by_sheet(byes=True)
        ids = self.history.in_order(chain(*(by_sheet[sheet.id] for sheet in found.sheets)))
        if not ids:
            return found
        if found.dated:
            matches = self._dated(self.byes, ids)
        else:
            matches = self.matcher.in_any_order(self.byes, ids, {}, dated=False)
        everything = self.history.in_order([*found.ids, *ids])
        return found._replace(ids=everything, matches=found.matches | matches)

    def _by_days(self, sheets: Sequence[Sheet]) -> Recognition | None:
        """A dated file continues each sheet with which it shares half the rows of the shorter."""
        lines: dict[date | None, list[int]] = defaultdict(list)
        for line, row in self.rows.items():
            lines[None if line in self.undated else row.day].append(line)
        near = self.history.by_sheet()
        plain, doubtful = [], []
        for sheet in sheets:
            if not (sheet.id in near and sheet.dated and self.has_dates):
                continue
            ids = self.history.in_order(near[sheet.id])
            versions = chain.from_iterable(map(self.history.versions, ids))
            around = sorted(with_neighbours({version.day for version in versions}))
            rows = {line: self.rows[line] for day in (*around, None) for line in lines[day]}
            matches, size = self._dated(rows, ids), max(sheet.size, len(ids))
            # A few of its games under another header, as in one member's PGN, are not the sheet.
            size = min(size, len(self.rows)) if sheet.is_alike else size
            if 2 * len(matches) >= size:
                plain.append(sheet)
            elif size > 2 and len(matches) + self._near_misses(rows, ids, matches) > _MOST * size:
                doubtful.append(sheet)
        if not (related := plain + doubtful if plain else doubtful[:1]):
            return None
        by_sheet = self.history.load_sheets({sheet.id for sheet in related})
        ids = self.history.in_order(chain(*by_sheet.values()))
        return Recognition(related, ids, self._dated(self.rows, ids), plain=bool(plain))

    def _dated(self, rows: Rows, ids: Sequence[int]) -> Matches:
        matches, _breaks = self.matcher.line_up(rows, ids, dated=True)
        matches |= self.matcher.in_any_order(rows, ids, matches, dated=True)
        # A row with no date of its own may have been given another one last time.
        undated = {line: row for line, row in rows.items() if line in self.undated}
        return matches | self.matcher.in_any_order(undated, ids, matches, dated=False)

    def _near_misses(self, rows: Rows, ids: Sequence[int], matches: Matches) -> int:
        """Count the rows that differ from one of the sheet's, but not in their time."""
        return sum(
            clock.same_time(rows[line].played_at, self.history.as_imported(one).played_at)
            for line, one, _plain in find_edited_rows(self.matcher, rows, ids, matches, dated=True)
        )

    def _by_order(self, sheets: Sequence[Sheet]) -> Recognition | None:
        """Without dates one row proves nothing, so the whole order is compared."""
        comparable = {
            sheet.id: sheet
            for sheet in (sheets[:_RECENT_SHEETS] if self.has_dates else sheets)
            if sheet.size <= 2 * len(self.rows) or not (sheet.dated or self.has_dates)
        }
        found = []
        for sheet_id, own in sorted(self.history.load_sheets(comparable).items(), reverse=True):
            ids = self.history.in_order(own)
            # New rows may be put at the top.
            orders = ids, sorted(ids, key=self._day_of, reverse=True)
            if recognition := self._compared(comparable[sheet_id], min(orders, key=self._breaks)):
                found.append(recognition)
        return max(found, key=lambda sheet: (sheet.plain, len(sheet.matches)), default=None)

    def _breaks(self, ids: Sequence[int]) -> int:
        """Rank an order of the sheet's results. One that fits badly is no better than another."""
        breaks = self.matcher.line_up(self.rows, ids, dated=False)[1]
        return min(breaks, len(ids) // 4 + 1)

    def _day_of(self, result_id: int) -> date:
        return self.history.as_imported(result_id).day

    def _compared(self, sheet: Sheet, ids: list[int]) -> Recognition | None:
        in_order, breaks = self.matcher.line_up(self.rows, ids, dated=False)
        matches = in_order | self.matcher.in_any_order(self.rows, ids, in_order, dated=False)
        size = min(len(self.rows), len(ids))
        if sheet.dated and self.has_dates:
            # Dates that were read in the wrong order have put the games in another order too.
            own, known = self.rows.values(), map(self.history.as_imported, ids)
            swappable = (_either_way_round(own) & _either_way_round(known)).total()
            as_swapped = swappable if swappable > _MOST * len(ids) else 0
            alike = max(as_swapped, len(in_order) if breaks <= size // 4 else 0)
            is_alike = alike >= min(_FEWEST_TELLING, max(len(ids), 2))
            return Recognition([sheet], ids, matches, False, False) if is_alike else None
        # One row says something only at the top of a sheet that had no more.
        is_telling = size > 1 or (len(ids) == 1 and min(self.rows) in in_order)
        is_only_sorted = _FEWEST_TELLING <= len(ids) == len(self.rows) == len(matches)
        is_plain = (is_telling and breaks <= size // 4) or is_only_sorted
        found = matches if is_plain else self._resemblance(ids, matches)
        if found is None:
            return None
        # The same fixtures may have been played again, with much the same results.
        is_another_night = self.answers.date and self.answers.date not in map(self._day_of, ids)
        has_only_grown = len(self.rows) > len(ids) and breaks <= size // 10
        is_sure = not (sheet.dated or self.has_dates) and (has_only_grown or not is_another_night)
        return Recognition([sheet], ids, found, dated=False, plain=is_plain and is_sure)

    def _resemblance(self, ids: Sequence[int], matches: Matches) -> Matches | None:
        """Return the matches if the file may be the sheet: rolled on, re-sorted or respelt."""
        lines = sorted(self.rows)
        own, known = [self.rows[line] for line in lines], [*map(self.history.as_imported, ids)]
        pairings = [[result.pairing for result in results] for results in (own, known)]
        if size := _overlap(*pairings):
            return dict(zip(lines[:size], ids[-size:], strict=True))
        if size := _overlap(*pairings[::-1]):
            return dict(zip(lines[-size:], ids[:size], strict=True))
        if len(ids) >= _FEWEST_TELLING and len(matches) >= _MOST * len(ids):
            return matches
        for places in layouts(len(own), len(known)):
            found = [self.matcher.mends(own[at], known[was], dated=False) for at, was in places]
            # The same fixtures with every result changed are another night's.
            allowed = 0 if all(found) else 1
            pairs = zip(places, found, strict=True)
            alike = [pair for pair, mends in pairs if mends == ["player"] or len(mends) <= allowed]
            if len(places) > 1 and len(alike) >= _MOST * len(places):
                return {lines[at]: ids[was] for at, was in alike}
        return None


def _either_way_round(results: Iterable[Result]) -> Counter[object]:
    dated = ((result.pairing, result.day) for result in results)
    return Counter((pairing, day.year, *sorted((day.day, day.month))) for pairing, day in dated)


def _overlap(later: Sequence[object], earlier: Sequence[object]) -> int:
    """Return how many of one list's first items are the other's last, if that is telling."""
    sizes = range(min(len(later), len(earlier)), _FEWEST_TELLING - 1, -1)
    return next((n for n in sizes if all(later[at] == earlier[at - n] for at in range(n))), 0)
