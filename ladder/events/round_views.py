"""What the page, download and admin page of a Swiss or an all play all hold."""

from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from ladder.boards import downloads
from ladder.boards.scope import Scope
from ladder.club.events import TIE_BREAKS, EventKind
from ladder.club.rounds import Rounds
from ladder.events import crosstables, round_forms
from ladder.loading import history, rosters
from ladder.loading.ladders import Ladder
from ladder.web import parameters
from ratings.events import EventResult, Table
from ratings.results import Entrant, Roster

RESULTS_PAGE, RESULTS_SLACK = 150, 100


class ListedGame(NamedTuple):
    result: EventResult
    # White first, where there are colours.
    first: list[Entrant]
    second: list[Entrant]
    # The first side's.
    points: float | None

    @property
    def score(self) -> str:
        if self.result.walkover:
            return "+ −" if self.points else "− +"
        return {1: "1–0", 0.5: "½–½"}.get(self.points or 0, "0–1")


def page(scope: Scope, rounds: Rounds, table: Table) -> dict[str, Any]:
    roster = scope.data.roster
    ranked = {player for row in table.rows for player in row.side}
    latest_first = sorted(table.results, key=lambda result: (-result.round, not result.b))
    shown = parameters.page(scope.request, latest_first, RESULTS_PAGE, slack=RESULTS_SLACK)
    return {
        "table": table,
        "has_trf": scope.ladder.sport.key == "chess",
        "kind": EventKind(table.kind).label,
        "last_round": rounds.last,
        "entrants": [roster[player] for player in rounds.playing if player not in ranked],
        "tie_breaks": [TIE_BREAKS[name] for name in table.tie_breaks],
        "rows": [(row, [getattr(row, name) for name in table.tie_breaks]) for row in table.rows],
        "crosstable": crosstables.of_event(table),
        "page": shown,
        "rounds": [
            (number, [_listed(result, roster) for result in results])
            for number, results in groupby(shown, key=lambda result: result.round)
        ],
    }


def _listed(result: EventResult, roster: Roster) -> ListedGame:
    a, b = ([roster[player] for player in side] for side in (result.a, result.b))
    points = result.points
    if b and result.white == "b":
        return ListedGame(result, b, a, None if points is None else 1 - points)
    return ListedGame(result, a, b, points)


def download(scope: Scope, rounds: Rounds, table: Table) -> HttpResponse:
    event = rounds.event
    names = ["player", "slug", *["partner", "partner_slug"] * event.doubles]
    figures = dict.fromkeys(("points", "games", "wins", *table.tie_breaks))
    rows = []
    for row in table.rows:
        players = [value for player in row.players for value in (player.name, player.slug)]
        own = {figure: getattr(row, figure) for figure in figures}
        rows.append({"rank": row.rank} | dict(zip(names, players, strict=True)) | own)
    more = {
        "event": event.name,
        "kind": table.kind,
        "rounds": table.rounds,
        "tie_breaks": table.tie_breaks,
    }
    return downloads.download(scope, event.slug, ["rank", *names, *figures], rows, **more)


def admin_page(request: HttpRequest, rounds: Rounds) -> dict[str, Any]:
    event, roster = rounds.event, rosters.roster()
    kind, ladder = event.kind or rounds.table(roster).kind, Ladder(*event.ladder_key)
    return {
        "has_trf": ladder.sport.key == "chess",
        "rounds": rounds,
        "kind": EventKind(kind),
        "due": [
            (fixture, roster[fixture.a], roster[fixture.b]) for fixture in rounds.open_fixtures
        ],
        "byes": [
            (roster[bye.a[0]], bye)
            for bye in rounds.results
            if not bye.b and bye.round >= rounds.last
        ],
        "playing": ", ".join(player.name for player in round_forms.playing_in(rounds)),
        "withdrawn": ", ".join(roster[player].name for player in event.withdrawn),
        "withdrawal_form": round_forms.WithdrawalForm(None, rounds),
        "entrant_form": round_forms.EntrantForm(None, rounds),
        "bye_form": round_forms.ByeForm(None, rounds),
        "hand_form": round_forms.GameByHandForm(
            None, rounds, has_colours=history.has_colours(ladder)
        ),
        "rules_form": round_forms.RulesForm(None, rounds, kind),
    }
