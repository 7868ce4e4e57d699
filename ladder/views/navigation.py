"""The links by which a visitor changes page, game, team size, system or period."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder import loader
from ladder.loader import Ladder
from ladder.views.scope import Scope
from ratings.periods import MONTHS, Period

# The bar of every page, by URL name.
SECTIONS = {
    "standings": gettext_lazy("Standings"),
    "monthly": gettext_lazy("Monthly"),
    "most-wins": gettext_lazy("Most Wins"),
    "win-rate": gettext_lazy("Win Rate"),
    "head-to-head": gettext_lazy("Head to Head"),
    "compare": gettext_lazy("Compare"),
    "history": gettext_lazy("History"),
}


class Link(NamedTuple):
    label: str
    href: str
    current: bool


@dataclass
class Navigation:
    scope: Scope

    def games(self) -> list[Link]:
        games: dict[str, Ladder] = {}
        for ladder in self.scope.ladders:
            games.setdefault(ladder.game, ladder)
        links = [
            self._link(game, ladder, game == self.scope.ladder.game)
            for game, ladder in games.items()
        ]
        return links if len(links) > 1 else []

    def team_sizes(self) -> list[Link]:
        shown = self.scope.ladder
        singles, doubles = (shown._replace(doubles=doubles) for doubles in (False, True))
        if (singles if shown.doubles else doubles) not in self.scope.ladders:
            return []
        return [
            self._link(_("Singles"), singles, not shown.doubles),
            self._link(_("Doubles"), doubles, shown.doubles),
        ]

    def systems(self) -> list[Link]:
        """Return a link to each system that rates this ladder."""
        scope = self.scope
        return [
            Link(
                system.name,
                scope.addresses.changed(
                    system=None if system.key == settings.RATING_SYSTEM else system.key
                ),
                system.key == scope.system.key,
            )
            for system in scope.rules.systems_for(scope.ladder.team_size)
        ]

    def _link(self, label: str, ladder: Ladder, current: bool) -> Link:
        href = self.scope.addresses.changed(**({"doubles": None} | ladder.parameters))
        return Link(label, href, current)


def period_address(scope: Scope, period: Period | None) -> str:
    """Return this page's address for another period, or for all time."""
    chosen = {period.kind.key: str(period)} if period else {}
    return scope.addresses.changed(**({MONTHS.key: None} | chosen))


def period_stepper(scope: Scope, period: Period | None) -> dict[str, Any]:
    """Return what `parts/stepper.html` needs: the period, and links to those around it."""
    if not period:
        return {}
    oldest = loader.matches(scope.ladder).values_list("played_on", flat=True).first()
    has_earlier = oldest and oldest < period.first_day
    return {
        "period": period,
        "earlier": period_address(scope, period.previous) if has_earlier else None,
        "later": period_address(scope, period.next) if period.last_day < scope.day else None,
    }


def period_kinds(scope: Scope, period: Period | None) -> list[Link]:
    month = period or MONTHS.containing(scope.day)
    return [
        Link(_("All time"), period_address(scope, None), not period),
        Link(_("By month"), period_address(scope, month), bool(period)),
    ]
