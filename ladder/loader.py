"""The one place that reads the history for a replay.

Reading costs more than rating, so the read goes straight into arrays: no model instance and no
date per result.
"""

from array import array
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ladder import clock, placements, rosters
from ladder.config import per_game, sports
from ladder.config.sports import Sport
from ladder.games import Games
from ladder.models import SEATS, Match, MatchQuerySet, everyone
from ladder.models.match import FIRST_GAME
from ladder.models.records import Result
from ladder.models.sizes import club_has, ladder_sizes
from ladder.storage import columns
from ladder.storage.statements import built_once
from ladder.storage.transactions import once_per_snapshot
from ladder.text.names import free_slug
from ladder.text.scores import pairs
from ladder.trail.renames import Renames
from ratings import challenge
from ratings.periods import Period
from ratings.replay import Replay
from ratings.results import Results, Roster, Terms, UndatedResults
from ratings.systems import SYSTEMS
from ratings.systems.base import System


class Ladder(NamedTuple):
    game: str
    doubles: bool
    slug: str = ""
    # What the game was called before. None where that has not been read.
    earlier_names: tuple[str, ...] | None = None

    def __str__(self) -> str:
        return _("%(game)s doubles") % {"game": self.game} if self.doubles else self.game

    @property
    def team_size(self) -> int:
        return 2 if self.doubles else 1

    @property
    def names(self) -> tuple[str, ...]:
        """Its game's name, and then any earlier ones, by which settings may still know it."""
        if self.earlier_names is None:
            return self.game, *Renames().earlier_names(self.game)
        return self.game, *self.earlier_names

    @property
    def sport(self) -> Sport:
        return sports.sport_of(self.names, settings.GAMES)

    @property
    def system_key(self) -> str:
        """The club's choice for this game."""
        return per_game.value_for(settings.RATING_SYSTEM, self.names) or next(iter(SYSTEMS))

    def suits(self, system: System[Any]) -> bool:
        """Whether to offer the system. Go's ranks are for go, unless the club has chosen them."""
        return (
            not system.needs_known_rating
            or self.sport == sports.GO
            or system.key == self.system_key
        )

    @property
    def system(self) -> System[Any]:
        return settings.RULES.system_for(self.system_key, self.team_size)

    @property
    def reach(self) -> int:
        """How far up one may challenge. It is 0 if there is no challenge ladder."""
        return (
            0
            if self.doubles
            else int(per_game.value_for(settings.CHALLENGE_REACH, self.names) or 0)
        )

    def roster(self) -> Roster:
        return rosters.for_game(self.game, by_ranks=self.sport == sports.GO)

    @property
    def parameters(self) -> dict[str, str]:
        """What names this ladder in an address."""
        return {"game": self.slug} | ({"doubles": "1"} if self.doubles else {})

    def as_of(self, day: date) -> "LadderData":
        """Return its data up to the end of this day, under its usual system."""
        return LadderData(self, day, self.system)

    def up_to_date(self) -> "LadderData":
        """Return its data as of today, or of its latest result if that was in a zone ahead."""
        today = clock.today()
        ahead = _dated_after(today)
        own = (day for game, partner, day in ahead if (game, bool(partner)) == self[:2])
        return self.as_of(max(own, default=today))

    def first_day(self) -> date | None:
        return next((day for (day,) in _oldest(self.game, self.doubles)), None)


EMPTY_LADDER = Ladder(FIRST_GAME, doubles=False, slug=FIRST_GAME.lower(), earlier_names=())

# A result travels as its half points. The rare partial scores are fetched afterwards.
_PARTIAL = 3
_HALF_POINTS = f"CASE result WHEN 1 THEN 2 WHEN 0 THEN 0 WHEN 0.5 THEN 1 ELSE {_PARTIAL} END"
# For each field of `Terms`: its column, the results that have it, and how to read it.
_TERMS: dict[str, tuple[str, Q, Callable[[Any], Any]]] = {
    "board_size": ("board_size", Q(board_size__gt=0), int),
    "handicap": ("handicap", Q(handicap__gt=0), int),
    "moves": ("moves", Q(moves__gte=0), int),
    "timeout": ("timeout", Q(timeout=True), bool),
    "white": ("white", ~Q(white=""), str),
    "sets": ("score", ~Q(score=""), pairs),
}


@once_per_snapshot
def ladders() -> list[Ladder]:
    """Return the ladders of the club's games: in the order of GAMES, and then most played first."""
    sizes = ladder_sizes()
    by_size = sorted(sizes, key=lambda key: (-sizes[key], key[1], key[0]))
    games = Games(played=list(dict.fromkeys(game for game, _doubles in by_size)))
    unplayed = [(game, False) for game in games.names if game not in games.played]
    places = {game: place for place, game in enumerate(games.listed)}
    ordered = sorted([*by_size, *unplayed], key=lambda key: places.get(key[0], len(places)))
    slugs: dict[str, str] = {}
    for game in [*sorted(games.played), *(game for game, _doubles in unplayed)]:
        slugs[game] = free_slug(game, slugs.values(), fallback="game")
    return [
        Ladder(game, doubles, slugs[game], games.renames.earlier_names(game))
        for game, doubles in ordered
    ]


def challenge_ladders(club_ladders: list[Ladder]) -> list[Ladder]:
    """Return those of the club's ladders that are challenge ladders too.

    A club with no game yet can still be put in order.
    """
    return [ladder for ladder in club_ladders or [EMPTY_LADDER] if ladder.reach]


@once_per_snapshot
@built_once
def _dated_after(today: date) -> QuerySet[Match, Any]:
    ahead = Match.objects.filter(played_on__gt=today, played_on__lte=today + clock.WIDEST_ZONE_GAP)
    return ahead.values_list("game", "partner_a", "played_on")


@once_per_snapshot
@built_once
def _oldest(game: str, doubles: bool) -> QuerySet[Match, Any]:
    return matches(Ladder(game, doubles)).values_list("played_on")[:1]


def matches(ladder: Ladder, first: date | None = None, last: date | None = None) -> MatchQuerySet:
    """Return a ladder's results between two of the club's days, in replay order."""
    found = Match.objects.filter(game=ladder.game, partner_a__isnull=not ladder.doubles)
    if first:
        found = found.filter(played_on__gte=first)
    if last:
        found = found.filter(played_on__lte=last)
    return found.in_replay_order()


def has_known_rating(ladder: Ladder) -> bool:
    """Whether anyone who has played on this ladder was given a known rating."""
    known = [player.id for player in everyone.basics() if player.ogs_start_rating is not None]
    if not known:
        return False
    seated = Q(*((f"{seat}__in", known) for seat in SEATS), _connector=Q.OR)
    return matches(ladder).played().filter(seated).exists()


def results(
    ladder: Ladder,
    first: date | None = None,
    last: date | None = None,
    *,
    terms: Collection[str] = (),
) -> Results:
    """Return the ranked games that were played, with the named fields of their terms."""
    return read_results(matches(ladder, first, last).played(), ladder, terms)


def read_results(found: MatchQuerySet, ladder: Ladder, terms: Collection[str] = ()) -> Results:
    """Read some of a ladder's `matches` as columns."""
    *outcomes, ids, days = _read(found, ladder, dated=True)
    return Results(*outcomes, ids=ids, ordinals=days, terms=_terms(found, terms))


@dataclass
class LadderData:
    """One ladder up to the end of one day. It lives for one request, and reads what is asked."""

    ladder: Ladder
    day: date
    system: System[Any]

    @cached_property
    def roster(self) -> Roster:
        return self.ladder.roster()

    @property
    def has_starting_values(self) -> bool:
        return any(map(self.system.is_helped_by, self.roster.values()))

    @cached_property
    def replay(self) -> Replay:
        history = results(self.ladder, last=self.day, terms=self.system.reads)
        return Replay(history, self.system, self.roster)

    def days(self, period: Period | None) -> tuple[date | None, date]:
        """Return the first and last day to read. No period means all time."""
        if not period:
            return None, self.day
        return period.first_day, min(period.last_day, self.day)

    def matches(self, period: Period | None = None) -> MatchQuerySet:
        return matches(self.ladder, *self.days(period))

    def results(self, period: Period | None = None) -> Results:
        return results(self.ladder, *self.days(period))

    @cached_property
    def challenges(self) -> Results:
        """The results that move a challenge ladder, which include walkovers."""
        if "replay" in vars(self) and not club_has("walkover"):
            # The page has read these already.
            return self.replay.results
        return read_results(self._challenge_matches(), self.ladder)

    def _challenge_matches(self) -> MatchQuerySet:
        return self.matches().filter(ranked=True, disputed=False)

    @cached_property
    def placings(self) -> list[challenge.Placing]:
        return placements.placings(self.ladder.game, self._challenge_matches(), self.challenges)

    def challenge_ladder(self, *, with_retired: bool = False) -> challenge.ChallengeLadder:
        """Only today's list, without the retired, marks the away: nobody knows when they left."""
        away = {player.id: player.away_until for player in everyone.basics() if player.away_until}
        return challenge.ladder(
            self.challenges,
            self.roster,
            self.day,
            self.placings,
            away={} if with_retired else away,
            with_retired=with_retired,
        )

    def rung_changes(self, result_id: int) -> Sequence[challenge.RungChange]:
        if not self.ladder.reach or result_id not in self.challenges.ids:
            return []
        position = self.challenges.ids.index(result_id)
        return challenge.changes(self.challenges, self.roster, position, self.placings)

    def undated_results(self, period: Period | None, *, ranked: bool = True) -> UndatedResults:
        """Read without ids and days."""
        found = self.matches(period).played(ranked=ranked)
        return UndatedResults(*_read(found, self.ladder, dated=False))


def _terms(found: QuerySet[Match], names: Collection[str]) -> dict[int, Terms]:
    if not names:
        return {}
    fields, conditions, _readers = zip(*(_TERMS[name] for name in names), strict=True)
    rows = found.filter(Q(*conditions, _connector=Q.OR)).order_by().values_list("id", *fields)
    shared = cache(lambda values: _read_terms(names, values))
    return {row[0]: shared(row[1:]) for row in rows}


def terms_of(result: Result, names: Collection[str]) -> Terms:
    return _read_terms(names, [getattr(result, _TERMS[name][0]) for name in names])


def _read_terms(names: Collection[str], values: Sequence[Any]) -> Terms:
    given = zip(names, values, strict=True)
    return Terms(**{name: _TERMS[name][2](value) for name, value in given if value is not None})


def _read(found: MatchQuerySet, ladder: Ladder, *, dated: bool) -> list[Any]:
    """Return the columns of `UndatedResults`, and if `dated` the ids and days too."""
    seats = ["player_a_id", "player_b_id", *["partner_a_id", "partner_b_id"] * ladder.doubles]
    seat_bits = max((player.id for player in everyone.basics()), default=1).bit_length()
    integers = [(_HALF_POINTS, 2), *((seat, seat_bits) for seat in seats)]
    if dated:
        halves, *others = columns.read(found, [*integers, ("id", 31)], "played_on")
    else:
        halves, *others = columns.read(found, integers)
    scores = halves / 2
    if (partial := halves == _PARTIAL).any():
        scores[partial] = list(
            found.exclude(result__in=(0, 0.5, 1)).values_list("result", flat=True)
        )
    # Unlike numpy's own, these arrays give plain numbers, which are faster one at a time.
    return [array("d", scores.tobytes()), *(array("q", one.tobytes()) for one in others)]
