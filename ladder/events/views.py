"""The list of events, and one event's table, rounds and crosstable."""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ladder.boards import downloads, headlines, lines
from ladder.boards.event_tables import event_at, on_ladder_of
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, ladder_page
from ladder.club.event_list import Events
from ladder.club.events import TIE_BREAKS, Event, EventKind
from ladder.club.rounds import Rounds
from ladder.events import crosstables, trf_views
from ladder.web import parameters
from ladder.web.access import has_downloads
from ladder.web.parameters import NotFound
from ladder.web.redirects import moved_to
from ratings.events import EventResult, Table
from ratings.results import Entrant, Roster

EVENTS_PAGE = 20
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


@has_downloads
@ladder_page
def event_list(scope: Scope) -> HttpResponse:
    every = Events().all
    begun = [event for event in every if not scope.as_of or event.first_day <= scope.as_of]
    if not every:
        raise NotFound(_("This club has no events."))
    if downloads.wanted(scope):
        columns = ("event", "slug", "game", "doubles", "first_day", "last_day", "kind")
        rows = [
            {"event": event.name}
            | {column: getattr(event, column) for column in columns[1:]}
            | {"kind": table.kind}
            for event, table in _tables(scope, begun)
        ]
        return downloads.download(scope, "events", columns, rows)
    page = parameters.page(scope.request, begun, EVENTS_PAGE)
    tables = _tables(scope, page)
    values = {
        "title": _("Events"),
        "section": "event" if Events().running() else "standings",
        "page": page,
        "tables": tables,
    }
    return render_ladder(scope, "events/list.html", **values)


def _tables(scope: Scope, listed: Collection[Event]) -> list[tuple[Event, Table]]:
    every = Rounds.of_each(listed, scope.as_of)
    return [(rounds.event, rounds.table(scope.data.roster)) for rounds in every]


@has_downloads
def event(request: HttpRequest, slug: str) -> HttpResponse:
    view = trf_views.report if request.GET.get("format") == "trf" else _page
    return view(request, slug)


@ladder_page
def _page(scope: Scope, slug: str) -> HttpResponse:
    event = event_at(slug)
    if event.slug != slug:
        return moved_to(scope.request, "event", event.slug)
    scope = on_ladder_of(scope, event)
    roster = scope.data.roster
    rounds = Rounds.of(event, scope.as_of if scope.is_another_day else None)
    table = rounds.table(roster)
    if downloads.wanted(scope):
        return _download(scope, event, table)
    ranked = {player for row in table.rows for player in row.side}
    latest_first = sorted(table.results, key=lambda result: (-result.round, not result.b))
    page = parameters.page(scope.request, latest_first, RESULTS_PAGE, slack=RESULTS_SLACK)
    return render_ladder(
        scope,
        "events/event.html",
        section="event" if event.is_running else "standings",
        title=event.name,
        description=headlines.by_points(table),
        shared=lines.message(scope, event.name, lines.leading(lines.by_points(table))),
        wall_event=event.slug,
        event=event,
        table=table,
        kind=EventKind(table.kind).label,
        last_round=rounds.last,
        entrants=[roster[player] for player in rounds.playing if player not in ranked],
        tie_breaks=[TIE_BREAKS[name] for name in table.tie_breaks],
        rows=[(row, [getattr(row, name) for name in table.tie_breaks]) for row in table.rows],
        crosstable=crosstables.of_event(table),
        page=page,
        rounds=[
            (number, [_listed(result, roster) for result in results])
            for number, results in groupby(page, key=lambda result: result.round)
        ],
    )


def _listed(result: EventResult, roster: Roster) -> ListedGame:
    a, b = ([roster[player] for player in side] for side in (result.a, result.b))
    points = result.points
    if b and result.white == "b":
        return ListedGame(result, b, a, None if points is None else 1 - points)
    return ListedGame(result, a, b, points)


def _download(scope: Scope, event: Event, table: Table) -> HttpResponse:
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
