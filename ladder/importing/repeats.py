"""Which rows the club has already. Each recorded result answers for one row, so rematches count.

A row is matched first to the line that it was once imported from, which survives any correction,
rename or merge; then to a result as it stands; then to a result as it once stood.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from hashlib import blake2b
from typing import Any

from django.utils import timezone

from ladder.clock import start_of
from ladder.importing.reading import Row
from ladder.models import SEATS, Match
from ladder.names import name_key
from ladder.trail.models import Action, Change, Kind
from ladder.trail.states import State, pairing, pairing_of, reseated, state
from ladder.trail.undoing import deletions, successors

# Fewer opening rows than this, in common with part of an earlier undated file, may be chance.
_SAME_OPENING = 3


def fingerprints(rows: Sequence[Row], game: str, *, dated: bool) -> list[str]:
    """With no dates to tell rows apart, each is known by the rows before it."""
    key = cache(name_key)
    prints, previous = [], ""
    for row in rows:
        who = pairing(map(key, row.a), map(key, row.b), row.outcome.result)
        when = row.played_at.isoformat() if dated else previous
        text = repr((when, who, key(row.details.get("game", game))))
        previous = blake2b(text.encode(), digest_size=12).hexdigest()
        prints.append(previous)
    return prints


def find(prints: Sequence[str], results: Sequence[State | None], *, dated: bool) -> set[int]:
    """The indexes of the rows that are recorded. A row that names a new player has no state."""
    # What an Undo took away was never meant to be here.
    spent = set(
        deletions(Change.objects.filter(edit__action=Action.UNDO)).values_list("row_id", flat=True)
    )
    found = _imported_before(prints, spent, dated)
    waiting = {at: one for at, one in enumerate(results) if one and at not in found}
    if not waiting:
        return found
    moments = [one["played_at"] for one in waiting.values()]
    first, last = (datetime.fromisoformat(pick(moments)) for pick in (min, max))
    for versions in (_as_they_stand(first, last), _as_they_stood()):
        index = _Index(spent)
        for result_id, version in versions:
            index.add(result_id, version)
        found |= {at for at, one in waiting.items() if at not in found and index.take(one)}
    return found


def _imported_before(prints: Sequence[str], spent: set[int], dated: bool) -> set[int]:
    earlier: dict[str, list[int]] = defaultdict(list)
    endings: dict[int, str] = {}
    imported = Change.objects.exclude(fingerprint="").order_by("-id")
    for edit, fingerprint, result_id in imported.values_list(
        "edit", "fingerprint", "row_id"
    ).iterator():
        if result_id not in spent:
            earlier[fingerprint].append(result_id)
            endings.setdefault(edit, fingerprint)
    found = {at: earlier[one].pop() for at, one in enumerate(prints) if earlier.get(one)}
    few = 0 < len(found) < min(_SAME_OPENING, len(prints))
    if not dated and few and prints[max(found)] not in endings.values():
        return set()
    spent.update(found.values())
    return set(found)


def _as_they_stand(first: datetime, last: datetime) -> Iterator[tuple[int, State]]:
    margin = timedelta(days=2)
    near = Match.objects.filter(played_at__range=(first - margin, last + margin))
    for values in near.values("id", "played_at", *SEATS, "result", "game").iterator():
        yield values["id"], state(values)


def _as_they_stood() -> Iterator[tuple[int, State]]:
    heirs = successors()
    replaced = Change.objects.filter(kind=Kind.RESULT, before__isnull=False)
    for result_id, before in replaced.values_list("row_id", "before").iterator():
        yield result_id, reseated(before or {}, heirs)


class _Index:
    """Results by day, game and pairing. Times must agree only where both sides give one."""

    def __init__(self, spent: set[int]) -> None:
        self.spent = spent
        self.ids: dict[Any, dict[str, list[int]]] = {}
        self.when: Callable[[str], tuple[date, str]] = cache(_day_and_time)

    def add(self, result_id: int, result: State) -> None:
        day, time = self.when(result["played_at"])
        by_time = self.ids.setdefault((day, result["game"], pairing_of(result)), {})
        by_time.setdefault(time, []).append(result_id)

    def take(self, result: State) -> bool:
        if not self.ids:
            return False
        day, time = self.when(result["played_at"])
        by_time = self.ids.get((day, result["game"], pairing_of(result)), {})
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


def _day_and_time(played_at: str) -> tuple[date, str]:
    moment = datetime.fromisoformat(played_at)
    day = timezone.localdate(moment)
    return day, "" if moment == start_of(day) else played_at
