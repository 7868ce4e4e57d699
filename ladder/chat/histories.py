"""A ladder's history just before and just after one change, worked out once that has committed."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db.models import Q

from ladder.loading import history
from ladder.loading.ladders import Ladder
from ladder.models.records import Result
from ladder.trail.models import Change
from ratings.results import Results, Roster


def before_and_after(
    ladder: Ladder, change: Change, terms: Collection[str], roster: Roster
) -> tuple[Results, Results]:
    """Leave out the results that were added since, as each of those gets its own post."""
    later = Change.objects.of_results().additions().filter(id__gt=change.pk)
    others = history.matches(ladder).played().exclude(id__in=later.values("row_id"))
    others = others.exclude(id=change.row_id)
    rest = history.read_results(others, ladder, terms)

    def with_version(result: Result | None) -> Results:
        if not (result and result.is_rated and (result.game, result.doubles) == ladder.key):
            return rest
        if not set(result.players) <= roster.keys():
            return rest
        earlier = (
            Q(played_on__lt=result.day)
            | Q(played_on=result.day, place__lt=result.place)
            | Q(played_on=result.day, place=result.place, id__lt=change.row_id)
        )
        own = {change.row_id: history.terms_of(result, terms)}
        return _inserted(
            replace(rest, terms={**rest.terms, **own}),
            others.filter(earlier).count(),
            change.row_id,
            result,
        )

    return with_version(change.result_before), with_version(change.result_after)


def _inserted(results: Results, position: int, result_id: int, result: Result) -> Results:
    values: dict[str, Any] = {
        "ids": result_id,
        "ordinals": result.day.toordinal(),
        "scores": result.result,
    }
    values |= {"a": result.player_a, "b": result.player_b}
    if result.doubles:
        values |= {"partner_a": result.partner_a, "partner_b": result.partner_b}
    columns: dict[str, Any] = {name: list(getattr(results, name)) for name in values}
    for name, column in columns.items():
        column.insert(position, values[name])
    return replace(results, **columns)
