"""Telling an admin whose rating and rank an edit moved."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder.club import club_settings
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import Ladder
from ladder.models import Match
from ladder.models.records import Result
from ladder.templatetags.formatting import rating
from ladder.text.punctuation import labelled, with_semicolons
from ratings import boards

MOST_NAMED = 8
# A change that wouldn't show at one decimal.
_UNSEEN = 0.05


class Place(NamedTuple):
    name: str
    rating: float | None = None
    rank: int | None = None


def ladder_of(result: Result) -> Ladder:
    return Ladder(result.game, result.doubles)


def ladders_in(matches: QuerySet[Match]) -> set[Ladder]:
    games = matches.order_by().values_list("game", flat=True).distinct()
    return {
        Ladder(game, doubles)
        for doubles in (False, True)
        for game in games.filter(partner_a__isnull=not doubles)
    }


def places(ladder: Ladder) -> dict[int, Place]:
    """Return each player's rating and rank today. The retired have no rank."""
    data, gate = LadderData.up_to_date(ladder), club_settings.current().rules.gate
    replay = data.replay
    rows = [*chain(*boards.by_rating(replay, data.day, gate))]
    retired = (player for player in replay.entrants([*replay.results.players]) if player.retired)
    rows += [boards.unlisted(replay, player, data.day, gate) for player in retired]
    return {
        row.player.id: Place(row.player.name, row.standing and row.standing.current, row.rank)
        for row in rows
    }


@contextmanager
def reporting(request: HttpRequest, ladders: Iterable[Ladder]) -> Iterator[None]:
    """Compare the standings of these ladders, before and after."""
    before = {ladder: places(ladder) for ladder in sorted(set(ladders))}
    yield
    for ladder, earlier in before.items():
        # A game's former name has no standings, before or after.
        if (later := places(ladder)) or earlier or len(before) == 1:
            messages.info(request, labelled(ladder, _moves(earlier, later)))


def _moves(before: dict[int, Place], after: dict[int, Place]) -> str:
    moved = []
    for player, known in (before | after).items():
        old, new = (side.get(player, Place(known.name)) for side in (before, after))
        both = old.rating is not None and new.rating is not None
        size = abs((new.rating or 0) - (old.rating or 0)) if both else 0
        if size >= _UNSEEN or old.rank != new.rank or (old.rating is None) != (new.rating is None):
            moved.append((-size, _move(old, new)))
    if not moved:
        return _("no rating or rank moved.")
    words = [text for _size, text in sorted(moved)[:MOST_NAMED]]
    if len(moved) > MOST_NAMED:
        words.append(_("%(count)s more moved") % {"count": len(moved) - MOST_NAMED})
    return with_semicolons(words) + "."


def _move(old: Place, new: Place) -> str:
    figures = dict.fromkeys(rating(place.rating, 1) for place in (old, new))
    text = f"{new.name} {' → '.join(figures)}"
    if old.rank == new.rank:
        return text
    return _("%(rating)s, rank %(old)s → %(new)s") % {
        "rating": text,
        "old": old.rank or "–",
        "new": new.rank or "–",
    }
