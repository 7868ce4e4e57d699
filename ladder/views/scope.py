"""What a public page is about: which ladder, on which day. Every board starts from this."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec
from urllib.parse import quote, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ladder import loader
from ladder.loader import Ladder
from ladder.models import Player
from ladder.storage import transactions
from ladder.text.names import name_key
from ladder.views import parameters
from ladder.views.parameters import NotFound
from ratings.months import Month
from ratings.replay import Replay
from ratings.results import Entrant, Results, Roster
from ratings.systems import SYSTEMS, system_for
from ratings.systems.base import System

Arguments = ParamSpec("Arguments")


class Link(NamedTuple):
    label: str
    href: str
    current: bool


@dataclass
class Scope:
    request: HttpRequest
    ladder: Ladder
    ladders: list[Ladder]
    as_of: date | None
    today: date
    system_key: str

    @property
    def day(self) -> date:
        return self.as_of or self.today

    @property
    def month(self) -> Month:
        return Month.of(self.day)

    @cached_property
    def system(self) -> System[Any]:
        return system_for(self.system_key, settings.RULES, doubles=self.ladder.doubles)

    @cached_property
    def roster(self) -> Roster:
        return loader.roster()

    @cached_property
    def replay(self) -> Replay:
        return loader.replay(self.ladder, self.system, self.roster, self.day)

    def days(self, month: Month | None) -> tuple[date | None, date]:
        """The first and last day of a window, which never runs past the page's day."""
        return (month.first_day, min(month.last_day, self.day)) if month else (None, self.day)

    def results(self, month: Month | None = None, *, ranked: bool = True) -> Results:
        return loader.results(self.ladder, *self.days(month), ranked=ranked)

    def outcomes(self, month: Month | None, *, ranked: bool = True) -> Results:
        return loader.outcomes(self.ladder, *self.days(month), ranked=ranked)

    def is_past(self, month: Month | None = None) -> bool:
        """Past boards stay as they were, players who have since retired included."""
        return self.days(month)[1] < self.today

    def player(self, text: str) -> Entrant:
        """By slug, or by name as typed into a picker. Former ones still work."""
        for player in self.roster.values():
            if player.slug == text:
                return player
        key = name_key(text)
        for player in self.roster.values():
            if name_key(player.name) == key:
                return player
        for former in Player.objects.exclude(former_names=[], former_slugs=[]):
            if text in former.former_slugs or key in map(name_key, former.former_names):
                return self.roster[former.pk]
        raise NotFound(_("There is no player “%(name)s” in this club.") % {"name": text[:100]})

    @cached_property
    def carried(self) -> dict[str, str]:
        """The parameters that follow a visitor from page to page. Defaults are left out."""
        carried = self._naming(self.ladder) if self.ladders[:1] != [self.ladder] else {}
        if self.system_key != settings.RATING_SYSTEM:
            carried["system"] = self.system_key
        if self.as_of:
            carried["as_of"] = self.as_of.isoformat()
        return carried

    @cached_property
    def keep(self) -> str:
        return f"?{urlencode(self.carried)}" if self.carried else ""

    @cached_property
    def also(self) -> str:
        """`keep`, for a link that has a query string already."""
        return self.keep.replace("?", "&", 1)

    @property
    def title(self) -> str:
        return "" if self.ladder == loader.EMPTY_LADDER else str(self.ladder)

    def url(self, **changes: object) -> str:
        """This page's address with some parameters changed, back on the first page."""
        query: dict[str, Any] = dict(self.request.GET.lists()) | {"page": None, "opponents": None}
        for name, value in changes.items():
            query[name] = str(value) if isinstance(value, Month) else value
        encoded = urlencode({name: value for name, value in query.items() if value}, doseq=True)
        return quote(self.request.path) + (f"?{encoded}" if encoded else "")

    def game_links(self) -> list[Link]:
        games: dict[str, Ladder] = {}
        for ladder in self.ladders:
            games.setdefault(ladder.game, ladder)
        links = [
            self._link(game, ladder, game == self.ladder.game) for game, ladder in games.items()
        ]
        return links if len(links) > 1 else []

    def team_size_links(self) -> list[Link]:
        singles, doubles = (self.ladder._replace(doubles=doubles) for doubles in (False, True))
        if (singles if self.ladder.doubles else doubles) not in self.ladders:
            return []
        return [
            self._link(_("Singles"), singles, not self.ladder.doubles),
            self._link(_("Doubles"), doubles, self.ladder.doubles),
        ]

    def system_links(self) -> list[Link]:
        return [
            Link(
                system(settings.RULES).name,
                self.url(system=None if key == settings.RATING_SYSTEM else key),
                key == self.system_key,
            )
            for key, system in SYSTEMS.items()
        ]

    def _link(self, label: str, ladder: Ladder, current: bool) -> Link:
        return Link(label, self.url(**({"doubles": None} | self._naming(ladder))), current)

    @staticmethod
    def _naming(ladder: Ladder) -> dict[str, str]:
        return {"game": ladder.slug} | ({"doubles": "1"} if ladder.doubles else {})


def _chosen_ladder(request: HttpRequest, ladders: list[Ladder]) -> Ladder:
    candidates = ladders or [loader.EMPTY_LADDER]
    if slug := request.GET.get("game"):
        by_name = [ladder for ladder in candidates if name_key(ladder.game) == name_key(slug)]
        candidates = [ladder for ladder in candidates if ladder.slug == slug] or by_name
        if not candidates:
            raise NotFound(_("This club has no results in “%(game)s”.") % {"game": slug[:100]})
        candidates.sort(key=lambda ladder: ladder.doubles)
    if flag := parameters.choice(request, "doubles", ("0", "1")):
        doubles = flag == "1"
        fitting = [ladder for ladder in candidates if ladder.doubles == doubles]
        return fitting[0] if fitting else candidates[0]._replace(doubles=doubles)
    return candidates[0]


def page(
    view: Callable[Concatenate[Scope, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Run a view on its scope, inside one snapshot of the database."""

    @wraps(view)
    def scoped(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        parameters.choice(request, "format", ("json", "csv"))
        as_of = parameters.as_of(request)
        system = parameters.choice(request, "system", list(SYSTEMS)) or settings.RATING_SYSTEM
        with transactions.snapshot():
            ladders = loader.ladders()
            scope = Scope(
                request, _chosen_ladder(request, ladders), ladders, as_of, loader.today(), system
            )
            return view(scope, *args, **kwargs)

    return require_safe(scoped)
