"""Two stored results that look like one game since a merge, a correction or a settled dispute."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone

from ladder.models import Match, involving, sources
from ladder.models.records import Result, results_in
from ladder.recording import same_game
from ladder.recording.editing import Author, change_results, delete_results, editing
from ladder.trail.models import Action, ChangeQuerySet, Edit

# The sources that are no person, and so never send a game twice unawares.
_DOORS = (sources.SHEET, sources.BOARD, sources.API, "")


class Stored(NamedTuple):
    id: int
    result: Result


class Pair(NamedTuple):
    # In the order of their entry.
    first: Stored
    second: Stored

    @property
    def agrees(self) -> bool:
        return not same_game.disagreements(self.first.result, self.second.result)


def made_by(changes: ChangeQuerySet) -> list[Pair]:
    """Return the pairs that these changes have made. A result is in one at most."""
    corrections = changes.of_games().replacements().filter(after__isnull=False)
    versions = (
        (row_id, Result.from_json(before), Result.from_json(after))
        for row_id, before, after in corrections.values_list("row_id", "before", "after").iterator()
    )
    changed = {row_id: (old, new) for row_id, old, new in versions if _gist(old) != _gist(new)}
    others = _others_near({row_id: new for row_id, (_old, new) in changed.items()})
    found = [
        (same_game.unlikeliness(other, new), Stored(row_id, new), Stored(other_id, other))
        for row_id, (old, new) in changed.items()
        for other_id, other in others.get(new.lineup, {}).items()
        if _has_come_closer(old, new, other)
    ]
    pairs, used = [], set[int]()
    for _unlikeliness, *both in sorted(found, key=lambda match: match[0]):
        if used.isdisjoint(stored.id for stored in both):
            used.update(stored.id for stored in both)
            pairs.append(Pair(*sorted(both, key=lambda stored: stored.id)))
    return sorted(pairs, key=lambda pair: pair.first.id)


def _gist(result: Result) -> tuple[Any, ...]:
    return result.pairing, result.game, result.day, result.score, result.disputed


def _others_near(changed: Mapping[int, Result]) -> dict[Any, dict[int, Result]]:
    """Return the other results of those days, by their sides and then their ids."""
    if not changed:
        return {}
    days = [result.day for result in changed.values()]
    span = min(days) - same_game.A_DAY, max(days) + same_game.A_DAY
    in_all = set.intersection(*({*result.players} for result in changed.values()))
    others: dict[Any, dict[int, Result]] = defaultdict(dict)
    for result_id, result in results_in(
        Match.objects.filter(*map(involving, in_all), played_on__range=span)
    ):
        if result_id not in changed:
            others[result.lineup][result_id] = result
    return others


def _has_come_closer(old: Result, new: Result, other: Result) -> bool:
    """Two that were as alike before have been asked about, when the second came in."""
    if abs(new.day - other.day) > same_game.A_DAY:
        return False
    if old.disputed and not new.disputed and _stands_in_for(other, new, old):
        return True
    if not _may_be_one(new, other):
        return False
    if not _may_be_one(old, other):
        return True
    return same_game.unlikeliness(other, new) < same_game.unlikeliness(other, old)


def _stands_in_for(other: Result, settled: Result, disputed: Result) -> bool:
    """Whether someone may have entered the game again, in place of the version that was wrong."""
    # If its winner stands, only a result from while it didn't count can be in its place.
    stands = same_game.has_same_winner(disputed, settled)
    since = disputed.disputed_at if stands else disputed.entered_at
    is_later = bool(since and other.entered_at and other.entered_at >= since)
    return is_later and other.game == settled.game and same_game.has_same_winner(settled, other)


def _may_be_one(one: Result, other: Result) -> bool:
    """Apply the rule of the same game, as if the later had arrived as it now is."""
    earlier, later = sorted((one, other), key=lambda result: result.entered_at or timezone.now())
    shared = {earlier.entered_by, *earlier.confirmed_by} & {later.entered_by, *later.confirmed_by}
    if earlier.sheet != later.sheet and same_game.sheets_agree(later, earlier, dated=False):
        shared.discard(sources.SHEET)
    if not shared:
        return same_game.may_be(earlier, later)
    return shared.isdisjoint(_DOORS) and same_game.may_be_sent_again(
        earlier, later, is_last_entry=True
    )


def store_once(author: Author, pairs: Iterable[tuple[Stored, Stored]]) -> Edit:
    """Keep the first of each two, with what the second adds to it, and delete the second."""
    listed = list(pairs)
    with editing(author, Action.MERGE) as edit:
        delete_results(edit, [gone.id for _kept, gone in listed])
        for kept, gone in listed:
            change_results(edit, [kept.id], partial(_with_word_of, gone.result))
    return edit


def _with_word_of(gone: Result, kept: Result) -> Result:
    """Whoever submitted the other has submitted this one, and so has its sheet's row."""
    kept = same_game.filled_in(kept, gone)
    agreeing = (
        (gone.entered_by, *gone.confirmed_by) if same_game.has_same_winner(kept, gone) else ()
    )
    confirmers = dict.fromkeys(filter(None, (*kept.confirmed_by, *agreeing)))
    kept = kept._replace(
        confirmed_by=tuple(source for source in confirmers if source != kept.entered_by),
        entry_keys=kept.entry_keys + gone.entry_keys,
    )
    return kept if kept.sheet else kept._replace(sheet=gone.sheet, sheet_row=gone.sheet_row)
