"""What a public page is about: which ladder, on which day, under which system."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ladder import clock
from ladder.boards import lookup
from ladder.club import club_settings
from ladder.loading import history
from ladder.loading.ladder_data import LadderData
from ladder.loading.ladders import EMPTY_LADDER, Ladder, club_ladders
from ladder.models import Match
from ladder.web import parameters
from ladder.web.addresses import Addresses
from ladder.web.reading import page_snapshot
from ratings import challenge
from ratings.periods import Period
from ratings.rules import Rules
from ratings.systems import SYSTEMS
from ratings.systems.base import System

Arguments = ParamSpec("Arguments")


@dataclass
class Scope:
    request: HttpRequest
    ladder: Ladder
    ladders: list[Ladder]
    as_of: date | None
    today: date
    # The visitor's own choice, or "".
    asked_system: str

    @cached_property
    def day(self) -> date:
        return self.as_of or history.latest_day(self.ladder)

    @property
    def is_another_day(self) -> bool:
        """Whether the visitor has asked for a day other than today."""
        return self.as_of not in (None, self.today)

    @property
    def titles_before(self) -> date:
        """A period has a champion if it ended before this day. No `as_of` can end one early."""
        return min(self.day, self.today)

    @property
    def rules(self) -> Rules:
        return club_settings.current().rules

    @property
    def system_key(self) -> str:
        return self.asked_system or self.ladder.system_key

    @property
    def system(self) -> System[Any]:
        return self.rules.system_for(self.system_key, self.ladder.team_size)

    @property
    def names_systems(self) -> bool:
        """Whether to say whose numbers are shown. With any other system, club Elo's appear too."""
        return self.system_key != self.rules.club_elo.key

    @property
    def title(self) -> str:
        return "" if self.ladder == EMPTY_LADDER else str(self.ladder)

    def is_past(self, period: Period | None = None) -> bool:
        """Whether the board is of the past. It then keeps the players who have since retired."""
        return self.data.days(period)[1] < self.today

    def on_today(self) -> "Scope":
        return replace(self, as_of=None) if self.as_of else self

    def on_ladder(self, ladder: Ladder) -> "Scope":
        """What this scope has read is kept, if the ladder is its own."""
        return self if ladder == self.ladder else replace(self, ladder=ladder)

    def ladder_of(self, match: Match) -> Ladder:
        wanted = match.game, bool(match.partner_a_id)
        return next(ladder for ladder in self.ladders if (ladder.game, ladder.doubles) == wanted)

    def on_ladder_of(self, match: Match) -> "Scope":
        return self.on_ladder(self.ladder_of(match))

    @cached_property
    def data(self) -> LadderData:
        return LadderData(self.ladder, self.day, self.system)

    @cached_property
    def challenge_ladder(self) -> challenge.ChallengeLadder:
        return self.data.challenge_ladder(with_retired=self.is_past())

    def must_name_system(self, key: str) -> bool:
        """Whether links must name a chosen system, as some ladder would otherwise show another."""
        return any(ladder.system_key != key for ladder in (self.ladder, *self.ladders))

    @cached_property
    def addresses(self) -> Addresses:
        """Links name the ladder wherever there are several, as the most played can change."""
        carried = {} if self.ladders in ([], [self.ladder]) else self.ladder.parameters
        if self.asked_system and self.must_name_system(self.asked_system):
            carried["system"] = self.asked_system
        # Today's own date would hold a bookmark or a wall on this day for good.
        if self.is_another_day:
            carried["as_of"] = self.day.isoformat()
        return Addresses(self.request, carried)


def scope_of(request: HttpRequest) -> Scope:
    parameters.choice(request, "format", ("json", "csv"))
    as_of = parameters.as_of(request)
    system = parameters.choice(request, "system", list(SYSTEMS))
    ladders = club_ladders()
    return Scope(request, lookup.ladder(request, ladders), ladders, as_of, clock.today(), system)


def ladder_page(
    view: Callable[Concatenate[Scope, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Give a view its scope in place of the request, and one snapshot of the database."""

    @wraps(view)
    def scoped(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        with page_snapshot(request):
            return view(scope_of(request), *args, **kwargs)

    return require_safe(scoped)
