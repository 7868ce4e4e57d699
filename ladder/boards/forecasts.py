"""Which rating system predicts this ladder best."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.boards import downloads
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, ladder_page
from ladder.loading import history
from ladder.web import parameters
from ladder.web.access import has_downloads
from ratings.forecasts import COIN_TOSS, FEWEST_GAMES, Comparison, Forecast, compare
from ratings.replay import Replay
from ratings.results import Results
from ratings.systems import SYSTEMS
from ratings.systems.base import System

COLUMNS = ("system", "games", "log_loss", "favourite_won", "decisive")


@has_downloads
@ladder_page
def forecasts(scope: Scope) -> HttpResponse:
    without = parameters.choice(scope.request, "without", list(SYSTEMS))
    able = [
        system
        for system in scope.rules.systems_for(scope.ladder.team_size)
        if system == scope.system or scope.ladder.suits(system)
    ]
    systems = [system for system in able if system.key != without] or able
    terms = {name for system in systems for name in system.reads}
    results = history.results(scope.ladder, last=scope.day, terms=terms)
    comparison = compare(Replay(results, system, scope.data.roster) for system in systems)
    if downloads.wanted(scope):
        rows = [_fields(forecast, comparison.games) for forecast in comparison.forecasts]
        return downloads.download(scope, "forecasts", COLUMNS, rows, coin_toss=COIN_TOSS)
    compared = {forecast.key for forecast in comparison.forecasts}
    return render_ladder(
        scope,
        "boards/forecasts.html",
        title=_("Forecasts"),
        description=_verdict(comparison),
        comparison=comparison,
        coin_toss=COIN_TOSS,
        left_out=[_(system.name) for system in systems if system.key not in compared],
        helped=[_(system.name) for system in systems if _had_help(system, results, scope)],
        without=without,
        heights=(0, 0.25, 0.5, 0.75, 1),
        odds=(0.5, 0.6, 0.7, 0.8, 0.9, 1),
    )


def _had_help(system: System[Any], results: Results, scope: Scope) -> bool:
    return any(system.is_helped_by(scope.data.roster[player]) for player in results.players)


def _fields(forecast: Forecast, games: int) -> downloads.Fields:
    return {
        "system": forecast.key,
        "games": games,
        "log_loss": forecast.log_loss,
        "favourite_won": forecast.favourite_won,
        "decisive": forecast.decisive,
        "calibration": [band._asdict() for band in forecast.bands],
    }


def _verdict(comparison: Comparison) -> str:
    if comparison.games < FEWEST_GAMES:
        return _("Too few games to tell")
    best = {"name": _(comparison.forecasts[0].name)}
    is_alone = len(comparison.forecasts) == 1
    if comparison.clear and is_alone:
        return _("%(name)s beats a coin toss here") % best
    if is_alone:
        return _("%(name)s is not clearly better than a coin toss here") % best
    if comparison.clear:
        return _("%(name)s fits this club best") % best
    if comparison.forecasts[0].log_loss >= COIN_TOSS:
        return _("No system beats a coin toss here")
    return _("%(name)s is ahead, but it is too close to call") % best
