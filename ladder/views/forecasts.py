"""Which rating system predicts this ladder best."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder import loader
from ladder.views import downloads, parameters
from ladder.views.layout import render_page
from ladder.views.scope import Scope, page
from ratings.forecasts import COIN_TOSS, FEWEST_GAMES, Comparison, compare
from ratings.replay import Replay
from ratings.systems import SYSTEMS, system_for

COLUMNS = ("system", "games", "log_loss", "favourite_won", "decisive")


@page
def forecasts(scope: Scope) -> HttpResponse:
    without = parameters.choice(scope.request, "without", list(SYSTEMS))
    wanted = (system_for(key, settings.RULES, doubles=scope.ladder.doubles) for key in SYSTEMS)
    systems = {one.key: one for one in wanted if one.key != without or scope.ladder.doubles}
    results = loader.results(scope.ladder, last=scope.day, with_terms=True)
    comparison = compare(Replay(results, system, scope.roster) for system in systems.values())
    if downloads.wanted(scope):
        rows = [
            dict(
                zip(
                    COLUMNS,
                    (one.key, comparison.games, one.log_loss, one.favourite_won, one.decisive),
                    strict=True,
                )
            )
            | {"calibration": [band._asdict() for band in one.bands]}
            for one in comparison.forecasts
        ]
        return downloads.download(scope, "forecasts", COLUMNS, rows, coin_toss=COIN_TOSS)
    compared = {one.key for one in comparison.forecasts}
    return render_page(
        scope.request,
        "pages/forecasts.html",
        scope=scope,
        title=_("Forecasts"),
        description=_verdict(comparison),
        comparison=comparison,
        coin_toss=COIN_TOSS,
        all_games=len(results),
        left_out=[one.name for key, one in systems.items() if key not in compared],
        without=without,
        heights=(0, 0.25, 0.5, 0.75, 1),
        odds=(0.5, 0.6, 0.7, 0.8, 0.9, 1),
    )


def _verdict(comparison: Comparison) -> str:
    if comparison.games < FEWEST_GAMES:
        return _("Too few games to tell")
    best = {"name": comparison.forecasts[0].name}
    if comparison.clear:
        return _("%(name)s fits this club best") % best
    if comparison.forecasts[0].log_loss >= COIN_TOSS:
        return _("No system beats a coin toss here")
    return _("%(name)s is ahead, but there are too few games to tell") % best
