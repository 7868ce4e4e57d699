"""Whether a file may be an earlier sheet after a sweeping change. If so, the user is asked."""

from collections.abc import Sequence

from ladder.importing.plan import similarity
from ladder.importing.plan.matching import Matcher, Matches, Rows, layouts
from ladder.models.records import Result

# Fewer rows than this are alike by chance.
FEWEST_TELLING = 4
_MOST = 0.75


def without_dates(matcher: Matcher, rows: Rows, ids: Sequence[int]) -> Matches | None:
    """Return the matches if an undated file may be the sheet: mended, rolled on or re-sorted."""
    lines = sorted(rows)
    own, known = [rows[line] for line in lines], [matcher.history.as_imported(one) for one in ids]
    pairings = [[one.pairing for one in results] for results in (own, known)]
    if size := _overlap(*pairings):
        return dict(zip(lines[:size], ids[-size:], strict=True))
    if size := _overlap(*pairings[::-1]):
        return dict(zip(lines[-size:], ids[:size], strict=True))
    matches = matcher.in_any_order(rows, ids, {}, dated=False)
    if len(ids) >= FEWEST_TELLING and len(matches) >= _MOST * len(ids):
        return matches
    for places in layouts(len(own), len(known)):
        found = {(at, was): _differences(own[at], known[was]) for at, was in places}
        # The same fixtures with every result changed are another night's.
        allowed = 0 if all(found.values()) else 1
        alike = [pair for pair, one in found.items() if one == ["name"] or len(one) <= allowed]
        if places[1:] and len(alike) >= _MOST * len(places):
            return {lines[at]: ids[was] for at, was in alike}
    return None


def under_other_dates(matcher: Matcher, rows: Rows, ids: Sequence[int]) -> Matches | None:
    """Return the matches if the file has the sheet's games in order, but not on their days."""
    lines = sorted(rows)
    for places in layouts(len(lines), len(ids)):
        pairs = {
            (lines[at], ids[was]): (row.day, old.day)
            for at, was in places
            for row, old in [(rows[lines[at]], matcher.history.as_imported(ids[was]))]
            if row.pairing == old.pairing and similarity.agree(row, old, dated=False)
        }
        if len(pairs) >= max(FEWEST_TELLING, _MOST * len(places)):
            (day, old_day), *other_nights = set(pairs.values())
            a_later_week = day > old_day and day.weekday() == old_day.weekday()
            return dict(pairs.keys()) if other_nights or not a_later_week else None
    return None


def _differences(row: Result, recorded: Result) -> list[str]:
    return similarity.differences(similarity.turned_to(row, recorded, {}), recorded, dated=False)


def _overlap(later: Sequence[object], earlier: Sequence[object]) -> int:
    """Return how many of one list's first items are the other's last, if that is telling."""
    sizes = range(min(len(later), len(earlier)), FEWEST_TELLING - 1, -1)
    return next((n for n in sizes if all(later[at] == earlier[at - n] for at in range(n))), 0)
