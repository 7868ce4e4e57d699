"""Which recorded result each row is. A result answers for one row only, so rematches count."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

from rapidfuzz.distance import Levenshtein

from ladder.clock import is_timed
from ladder.importing.plan.history import History
from ladder.models.records import Result
from ladder.recording.comparing import differences, facing
from ladder.recording.same_game import sheets_agree
from ladder.text import scores

# Rows by their lines' numbers, oldest first.
Rows = Mapping[int, Result]
# A result's id for each line.
Matches = dict[int, int]

# For each item that two lists share, its place in the one and in the other.
_Places = list[tuple[int, int]]

_MOST_READINGS = 200
# What would have to be mended to make one row another. The rest are details.
_MENDS = ("player", "partners", "winner", "score", "time", "game")


class Matcher:
    def __init__(self, history: History, namesakes: Mapping[int, Sequence[int]]) -> None:
        self.history = history
        self.namesakes = namesakes

    def line_up(self, rows: Rows, ids: Sequence[int], *, dated: bool) -> tuple[Matches, int]:
        """Match rows in their order, which tells identical rematches apart: day by day, if dated.

        Also return the number of places at which the two lists differ, other than at their ends.
        """
        # A result that is still here has the first claim to its row.
        ids = [result_id for result_id in ids if result_id not in self.history.dropped]
        old = {result_id: self.history.as_imported(result_id) for result_id in ids}
        lines, recorded = defaultdict(list), defaultdict(list)
        for line in rows if dated else sorted(rows):
            lines[rows[line].day if dated else None].append(line)
        for result_id in ids:
            recorded[old[result_id].day if dated else None].append(result_id)
        matches: Matches = {}
        breaks = 0
        for day in lines.keys() & recorded.keys():
            places, own_breaks = _aligned(
                [(rows[line].pairing, sets_of(rows[line])) for line in lines[day]],
                [(old[result_id].pairing, sets_of(old[result_id])) for result_id in recorded[day]],
            )
            for at, was in places:
                line, result_id = lines[day][at], recorded[day][was]
                if agree(rows[line], old[result_id], dated=dated):
                    matches[line] = result_id
            breaks += own_breaks
        return matches, breaks

    def in_any_order(
        self, rows: Rows, ids: Iterable[int], taken: Matches, *, dated: bool
    ) -> Matches:
        """Match the rows that are left to any version of the results that are left."""
        waiting = {line: row for line, row in rows.items() if line not in taken}
        if not waiting:
            return {}
        free = {*ids} - {*taken.values()}
        index: dict[Hashable, dict[int, list[Result]]] = defaultdict(dict)
        for result_id in sorted(free):
            for version in self.history.versions(result_id):
                for key in _keys(version, dated):
                    index[key].setdefault(result_id, []).append(version)
        matches: Matches = {}
        # Scores that agree are paired off first, and names are read another way last.
        for exact, readings in ((True, 1), (False, _MOST_READINGS)) if index else ():
            for line in [line for line in waiting if line not in matches]:
                fitting = (
                    (key, result_id)
                    for row in islice(self._readings(waiting[line]), readings)
                    for key in _keys(row, dated)
                    for result_id, versions in index.get(key, {}).items()
                    if result_id in free
                    and any(_fits(row, version, dated, exact) for version in versions)
                )
                if found := next(fitting, None):
                    key, matches[line] = found
                    free.remove(matches[line])
                    del index[key][matches[line]]
        return matches

    def read_as(self, row: Result, recorded: Result, *, dated: bool) -> Result:
        """Return the row facing the result, with its names read as they were and no blanks."""
        missing = {*recorded.players} - {*row.players}
        for player in {*row.players} - {*recorded.players}:
            for meant in sorted(missing.intersection(self.namesakes.get(player, ())))[:1]:
                row = row.reseated({player: meant})
                missing.remove(meant)
        played_at = row.played_at if dated else recorded.played_at
        return facing(row, recorded)._replace(game=row.game or recorded.game, played_at=played_at)

    def mends(self, row: Result, recorded: Result, *, dated: bool) -> list[str]:
        """Return what would have to be mended. A changed winner brings a changed score."""
        found = differences(recorded, self.read_as(row, recorded, dated=dated))
        implied = ["score"] if "winner" in found else []
        return [aspect for aspect in found if aspect in _MENDS and aspect not in implied]

    def _readings(self, row: Result) -> Iterator[Result]:
        """Yield the row, and then the row with its names read as other players who had them."""
        yield row
        choices = ([player, *self.namesakes.get(player, ())] for player in row.players)
        for players in islice(product(*choices), 1, None):
            yield row.reseated(dict(zip(row.players, players, strict=True)))


def layouts(own: int, known: int) -> list[_Places]:
    """Return the places of two lists side by side, level at the top and then at the bottom."""
    size = min(own, known)
    starts = (0, 0), (own - size, known - size)
    return [[(at + n, was + n) for n in range(size)] for at, was in starts]


def sets_of(result: Result) -> tuple[scores.Pair, ...]:
    """Return the score's sets, the same whichever way round the result is written."""
    sets = scores.sets_in(result.score)
    if not sets or result.is_bye:
        return sets
    a, b = result.sides
    return sets if min(a) < min(b) else tuple((other, own) for own, other in sets)


def agree(row: Result, recorded: Result, *, dated: bool) -> bool:
    """Whether a row is a result of the same pairing, as a sheet had it. It need name no game."""
    return row.game in ("", recorded.game) and sheets_agree(row, recorded, dated=dated)


def _fits(row: Result, version: Result, dated: bool, exact: bool) -> bool:
    both_or_neither_scored = bool(sets_of(row)) == bool(sets_of(version))
    return agree(row, version, dated=dated) and (both_or_neither_scored or not exact)


def _keys(result: Result, dated: bool) -> list[Hashable]:
    if not dated:
        return [result.pairing]
    # A time with an offset may fall on another day since a change of zone.
    instant = [result.played_at] if is_timed(result.played_at) else []
    return [(when, result.pairing) for when in (result.day, *instant)]


def _aligned(own: Sequence[Hashable], known: Sequence[Hashable]) -> tuple[_Places, int]:
    """Return the places in both lists of the items that they share, and the number of breaks."""
    size, ends = min(len(own), len(known)), layouts(len(own), len(known))
    # A sheet most often grows at one end, and the fewest edits could hide a mended row in that.
    tried = [[(at, was) for at, was in places if own[at] == known[was]] for places in ends]
    breaks = [size - len(places) for places in tried]
    if all(breaks):
        edits = Levenshtein.opcodes(known, own)
        blocks = edits.as_matching_blocks()
        places = [(block.b + n, block.a + n) for block in blocks for n in range(block.size)]
        # The library compares hashes.
        tried.append([(at, was) for at, was in places if own[at] == known[was]])
        breaks.append(len(known) - len(tried[-1]) + sum(edit.tag == "insert" for edit in edits))
    best = breaks.index(min(breaks))
    return tried[best], breaks[best]
