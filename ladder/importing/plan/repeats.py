"""Which rows the club has already. Each recorded result answers for one row, so rematches count.

A row is matched first to the line that it was once imported from, which survives any correction,
rename or merge; then to a result as it stands; then to a result as it once stood.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date
from difflib import SequenceMatcher
from functools import cache
from hashlib import blake2b
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

from ladder.clock import MIDNIGHT
from ladder.importing.values.reading import Row
from ladder.models import Match
from ladder.names import name_key
from ladder.records import Result, in_batches, pairing, results_in
from ladder.trail.models import Action, Change, Edit, Kind
from ladder.trail.successors import merged_players
from ladder.trail.undoing import deletions

# A fingerprint starts with when, who and who won. Then comes the score, for telling rematches.
_ESSENCE = 16
_UNDATED = "-"


class Found(NamedTuple):
    rows: set[int]
    # Of those rows, the ones that were imported before, each with its result's id.
    imported: dict[int, int]
    # How many results from those same imports the file now lacks.
    dropped: int


def fingerprints(rows: Sequence[Row], game: str, *, dated: bool) -> list[str]:
    key = cache(name_key)
    prints = []
    for row in rows:
        who = pairing(map(key, row.a), map(key, row.b), row.outcome.result)
        essence = repr(
            (
                dated and row.played_at.astimezone(UTC).isoformat(),
                who,
                key(row.details.get("game", game)),
            )
        )
        digest = blake2b(essence.encode(), digest_size=_ESSENCE // 2).hexdigest()
        mark = digest if dated else _UNDATED + digest[1:]
        prints.append(f"{mark}{crc32(row.outcome.score.encode()):08x}")
    return prints


def imported_under_another_game(
    rows: Sequence[Row], games: Iterable[str], *, dated: bool
) -> str | None:
    """The game that was given, or "" for none, when this same file came in before."""
    for game in games:
        ends = fingerprints([rows[0], rows[-1]], game, dated=dated)
        if all(Change.objects.filter(fingerprint=one).exists() for one in ends):
            return game
    return None


def find(prints: Sequence[str], results: Sequence[Result | None]) -> Found:
    """A row that names a new player is None."""
    # What an Undo took away was never meant to be here.
    undone = deletions(Change.objects.filter(edit__action=Action.UNDO))
    spent = set(undone.values_list("row_id", flat=True))
    imports = _imports(spent)
    undated = bool(prints) and prints[0].startswith(_UNDATED)
    matched = (_same_sequence if undated else _same_lines)(prints, imports)
    spent.update(matched.values())
    touched = [ids for ids in imports if not ids.keys().isdisjoint(matched.values())]
    found = set(matched)
    if waiting := {at: one for at, one in enumerate(results) if one and at not in found}:
        days = {one.day for one in waiting.values()}
        for versions in (_as_they_stand(min(days), max(days)), _as_they_stood()):
            index = _Index(spent)
            for result_id, version in versions:
                index.add(result_id, version)
            found |= {at for at, one in waiting.items() if at not in found and index.take(one)}
    lacking = in_batches(result_id for ids in touched for result_id in ids.keys() - spent)
    return Found(
        found, matched, sum(Match.objects.filter(id__in=batch).count() for batch in lacking)
    )


def _imports(forgotten: set[int]) -> list[dict[int, str]]:
    """Each earlier import, oldest first: its results' ids in order, with their fingerprints."""
    imports: dict[int, dict[int, str]] = defaultdict(dict)
    changes = Change.objects.exclude(fingerprint="").order_by("id")
    for edit, result_id, fingerprint in changes.values_list(
        "edit", "row_id", "fingerprint"
    ).iterator():
        if result_id not in forgotten:
            imports[edit][result_id] = fingerprint
    return list(imports.values())


def _same_lines(prints: Sequence[str], imports: list[dict[int, str]]) -> dict[int, int]:
    """Rows with the ids that they were imported as. Equal scores are paired off first."""
    matched: dict[int, int] = {}
    for length in (None, _ESSENCE):
        taken = set(matched.values())
        earlier: dict[str, list[int]] = defaultdict(list)
        for result_id, fingerprint in chain.from_iterable(ids.items() for ids in imports):
            if result_id not in taken:
                earlier[fingerprint[:length]].append(result_id)
        for at, fingerprint in enumerate(prints):
            if at not in matched and (ids := earlier.get(fingerprint[:length])):
                matched[at] = ids.pop()
    return matched


def _same_sequence(prints: Sequence[str], imports: list[dict[int, str]]) -> dict[int, int]:
    """With no dates a row proves nothing alone, so the file is laid beside each earlier one."""
    known = {result_id: one[:_ESSENCE] for ids in imports for result_id, one in ids.items()}
    own, best = [one[:_ESSENCE] for one in prints], dict[int, int]()
    for sheet in Edit.objects.filter(sheet__isnull=False).values_list("sheet", flat=True):
        ids = [result_id for result_id in sheet or () if result_id in known]
        pairs = _aligned(own, [known[result_id] for result_id in ids])
        best = max(best, {at: ids[was] for at, was in pairs}, key=len)
    return best


def _aligned(own: list[str], earlier: list[str]) -> list[tuple[int, int]]:
    size, extra = min(len(own), len(earlier)), len(own) - len(earlier)
    if own[:size] == earlier[:size] and (extra >= 0 or size > 1):
        return [(at, at) for at in range(size)]
    if extra > 0 and size > 1 and own[extra:] == earlier:
        return [(extra + at, at) for at in range(size)]
    # Comparing costs the square of the length, and a few rows align by chance.
    if not 4 <= size <= max(len(own), len(earlier)) <= 2000:
        return []
    blocks = SequenceMatcher(None, own, earlier, autojunk=False).get_matching_blocks()
    pairs = [(at + n, was + n) for at, was, length in blocks for n in range(length)]
    gaps = len(earlier) - len(pairs) + len(blocks) - 2
    return pairs if gaps <= max(1, size // 4) else []


def _as_they_stand(first: date, last: date) -> Iterator[tuple[int, Result]]:
    return results_in(Match.objects.filter(played_on__range=(first, last)))


def _as_they_stood() -> Iterator[tuple[int, Result]]:
    heirs = merged_players()
    replaced = Change.objects.filter(kind=Kind.RESULT, before__isnull=False)
    for result_id, before in replaced.values_list("row_id", "before").iterator():
        yield result_id, Result.from_json(before).reseated(heirs)


class _Index:
    """Results by day, game and pairing. Times must agree only where both sides give one."""

    def __init__(self, spent: set[int]) -> None:
        self.spent = spent
        self.ids: dict[Any, dict[str, list[int]]] = {}

    def add(self, result_id: int, result: Result) -> None:
        time = _time_of(result)
        by_time = self.ids.setdefault((result.day, result.game, result.pairing), {})
        by_time.setdefault(time, []).append(result_id)

    def take(self, result: Result) -> bool:
        if not self.ids:
            return False
        time = _time_of(result)
        by_time = self.ids.get((result.day, result.game, result.pairing), {})
        while by_time:
            fitting = (one for one in (time, "") if one in by_time)
            chosen = next(fitting, None if time else next(reversed(by_time)))
            if chosen is None:
                break
            result_id = by_time[chosen].pop()
            if not by_time[chosen]:
                del by_time[chosen]
            if result_id not in self.spent:
                self.spent.add(result_id)
                return True
        return False


def _time_of(result: Result) -> str:
    time = result.played_at.time()
    return "" if time == MIDNIGHT else time.isoformat()
