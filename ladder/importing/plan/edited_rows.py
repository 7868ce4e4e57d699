"""Finding the rows that were edited, by pairing a sheet's new rows with those that left it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from ladder import clock
from ladder.clock import is_timed
from ladder.importing.plan.matching import Matcher, Matches, Rows
from ladder.models.records import Result

# With more lookalikes than this, only a row's place can tell.
_MOST_LOOKALIKES = 200


class EditedRow(NamedTuple):
    line: int
    result_id: int
    # Otherwise the user is asked.
    plain: bool


class _Neighbours:
    def __init__(self, items: Sequence[int]) -> None:
        self.after = dict(pairwise(items))
        self.before = {later: earlier for earlier, later in self.after.items()}


def find_edited_rows(
    matcher: Matcher, rows: Rows, ids: Sequence[int], matches: Matches, *, dated: bool
) -> list[EditedRow]:
    """Find edited rows. `ids` are the sheet's results in order, `matches` the rows found."""
    if rows.keys() <= matches.keys() or {*ids} <= {*matches.values()}:
        return []
    return _Finder(matcher, rows, ids, matches, dated).edited_rows()


class _Finder:
    def __init__(
        self, matcher: Matcher, rows: Rows, ids: Sequence[int], matches: Matches, dated: bool
    ) -> None:
        self.rows, self.dated, self.matcher = rows, dated, matcher
        self.found = dict(matches)
        self.waiting = sorted(rows.keys() - matches.keys())
        left = {*ids} - {*matches.values()}
        self.gone = {result_id: matcher.history.as_imported(result_id) for result_id in left}
        self.first_day = min(row.day for row in rows.values())
        self.last_known_day = max(matcher.history.as_imported(result_id).day for result_id in ids)

        lines, places = sorted(rows), {one: at for at, one in enumerate(ids)}
        order = [places[matches[line]] for line in lines if matches.get(line) in places]
        rising = Counter(later > earlier for earlier, later in pairwise(order))
        self.resorted = min(rising[True], rising[False]) > 0.1 * len(order)
        self.lines = _Neighbours(lines)
        self.known = _Neighbours(ids[::-1] if rising[False] > rising[True] else ids)

        index = defaultdict(list)
        for result_id in self.gone if dated or self.resorted else ():
            for key in self._keys(self.gone[result_id]):
                index[key].append(result_id)
        self.lookalikes = {line: self._lookalikes(line, index) for line in self.waiting}
        self.rivals = Counter(chain.from_iterable(self.lookalikes.values()))

    def edited_rows(self) -> list[EditedRow]:
        edited = []
        # In both directions, so that a run of mended rows is followed from either end.
        forwards, backwards = self.waiting, self.waiting[::-1]
        for plain, lines in ((True, forwards), (True, backwards), (False, forwards)):
            for line in lines:
                if line not in self.found and (result_id := self._best(line, plain)):
                    self.found[line] = result_id
                    del self.gone[result_id]
                    edited.append(EditedRow(line, result_id, plain))
        return sorted(edited)

    def _lookalikes(self, line: int, index: Mapping[Hashable, list[int]]) -> set[int]:
        """Return the results that differ from the row in one thing, or share its timestamp."""
        buckets = (index.get(key, []) for key in self._keys(self.rows[line]))
        near = set(chain.from_iterable(ids for ids in buckets if len(ids) <= _MOST_LOOKALIKES))
        return {result_id for result_id in near if self._is_alike(line, result_id)}

    def _is_alike(self, line: int, result_id: int) -> bool:
        return len(self._differences(line, result_id)) <= 1 or self._same_stamp(line, result_id)

    def _differences(self, line: int, result_id: int) -> list[str]:
        return self.matcher.mends(self.rows[line], self.gone[result_id], dated=self.dated)

    def _same_stamp(self, line: int, result_id: int) -> bool:
        """Whether both have one time, to the second, as a form's timestamps do."""
        one, other = self.rows[line].played_at, self.gone[result_id].played_at
        return bool(one.second) and is_timed(other) and clock.same_time(one, other)

    def _best(self, line: int, plain: bool) -> int | None:
        """Return the likeliest result that the row plainly is, or else may be."""
        above = self.found.get(self.lines.before.get(line, -1), 0)
        below = self.found.get(self.lines.after.get(line, -1), 0)
        in_place = {self.known.after.get(above), self.known.before.get(below)}

        def rank(result_id: int) -> tuple[int, bool, int]:
            return len(self._differences(line, result_id)), result_id not in in_place, result_id

        test = self._is_plain if plain else self._is_possible
        ranked = sorted(self.gone.keys() & {*in_place, *self.lookalikes[line]}, key=rank)
        return next((found for found in ranked if test(line, found, found in in_place)), None)

    def _is_plain(self, line: int, result_id: int, in_place: bool) -> bool:
        if self._same_stamp(line, result_id):
            return True
        differences = self._differences(line, result_id)
        if len(differences) > 1:
            return False
        row, alone = self.rows[line], len(self.lookalikes[line]) == self.rivals[result_id] == 1
        # A sheet that is kept in date order moves the row whose date is mended.
        if differences == ["time"]:
            return in_place or (alone and row.day <= self.last_known_day)
        return in_place or (alone and self.dated and (self.resorted or is_timed(row.played_at)))

    def _is_possible(self, line: int, result_id: int, in_place: bool) -> bool:
        row, old = self.rows[line], self.gone[result_id]
        if in_place:
            shares_something = {*row.players} & {*old.players} or row.day == old.day
            differences = self._differences(line, result_id)
            return bool(shares_something) and len(set(differences) - {"score"}) <= 2
        # Not in a sheet that drops its oldest rows as it gains new ones.
        return not (self.dated and old.day < self.first_day and row.day > self.last_known_day)

    def _keys(self, result: Result) -> list[Hashable]:
        day = result.day if self.dated else None
        return [result.pairing, *((day, player) for player in result.players)]
