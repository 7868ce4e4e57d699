"""The menus that choose a player or a period, and names that were only half typed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpResponse

from ladder.boards import downloads, lookup
from ladder.boards.scope import Scope
from ladder.loading import history
from ladder.templatetags.formatting import period_name
from ladder.web.parameters import NotFound
from ladder.web.sections import Link
from ratings.periods import Period, PeriodKind
from ratings.results import Entrant

# Past the first, a menu is too long to scroll and the picker becomes a name to type.
# The second bounds the page's size; any name can still be typed in full.
MENU_LIMIT = 350
SUGGESTION_LIMIT = 1000
MOST_GUESSES = 8


class Option(NamedTuple):
    value: str
    label: str
    selected: bool


class Hint(NamedTuple):
    """A name that is nobody's, with links to those that it may be part of."""

    typed: str
    guesses: list[Link]


@dataclass
class PlayerPicker:
    scope: Scope
    hints: list[Hint] = field(default_factory=list)

    @property
    def typed(self) -> bool:
        return len(self.scope.data.roster) > MENU_LIMIT

    @property
    def players(self) -> list[Entrant]:
        players = list(self.scope.data.roster.values())
        if len(players) > SUGGESTION_LIMIT:
            played_by = self.scope.data.replay.results.played_by
            players.sort(key=lambda player: list(played_by(player.id)[-1:]), reverse=True)
        return players[:SUGGESTION_LIMIT]

    def one(self, parameter: str) -> Entrant | None:
        return next(reversed(self.many(parameter)), None)

    def many(self, parameter: str) -> list[Entrant]:
        """Return the players that a parameter names. A name that is nobody's leaves a hint."""
        texts = list(dict.fromkeys(filter(None, self.scope.request.GET.getlist(parameter))))
        found = []
        for text in texts:
            try:
                found.append(lookup.player(self.scope.data.roster, text))
            except NotFound:
                if downloads.wanted(self.scope):
                    raise
                self.hints.append(Hint(text[:100], self._guesses(parameter, texts, text)))
        return list(dict.fromkeys(found))

    def _guesses(self, parameter: str, texts: list[str], unknown: str) -> list[Link]:
        matching = lookup.players_matching(self.scope.data.roster, unknown)
        links = []
        for player in sorted(matching, key=lambda entrant: entrant.alphabetical)[:MOST_GUESSES]:
            corrected = [player.slug if text == unknown else text for text in texts]
            links.append(Link(player.name, self.scope.addresses.changed(**{parameter: corrected})))
        return links

    def finish(self, response: HttpResponse) -> HttpResponse:
        """Keep the 404 for a link to a name that is like nobody's. The page shows all the same."""
        hopeless = any(not hint.guesses for hint in self.hints)
        if hopeless and not getattr(self.scope.request, "htmx", False):
            response.status_code = 404
        return response


def period_options(scope: Scope, kind: PeriodKind, chosen: Period | None) -> list[Option]:
    """Return the periods from the ladder's first result on, latest first."""
    oldest = history.first_day(scope.ladder)
    periods = [kind.containing(scope.titles_before)]
    while oldest and periods[-1].first_day > oldest:
        periods.append(periods[-1].previous)
    if chosen and chosen.kind == kind and chosen not in periods:
        periods.insert(0, chosen)
    return [Option(str(period), period_name(period), period == chosen) for period in periods]
