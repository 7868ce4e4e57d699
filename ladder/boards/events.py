"""The list of events, and one event's table, rounds and crosstable."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from ladder.boards import crosstables, downloads, headlines, lines
from ladder.boards.rendering import render_ladder
from ladder.boards.scope import Scope, ladder_page
from ladder.club import plans
from ladder.club.events import Event, Events, club_has_events, results_of
from ladder.events import trf
from ladder.loading import rosters
from ladder.loading.ladders import Ladder
from ladder.models import Match, involving
from ladder.storage import transactions
from ladder.web import parameters
from ladder.web.access import CORRECT, has_downloads
from ladder.web.pages import error
from ladder.web.parameters import NotFound
from ladder.web.redirects import moved_to
from ratings import events
from ratings.events import EventResult, Row, Table
from ratings.results import Entrant, Roster

EVENTS_PAGE = 20
RESULTS_PAGE, RESULTS_SLACK = 150, 100
MOST_PLACINGS = 12
# For each tie-break, its column's heading and its name.
TIE_BREAKS = {
    "buchholz_cut": ("BH−1", gettext_lazy("Buchholz less its lowest")),
    "buchholz": ("BH", gettext_lazy("Buchholz, the sum of the opponents’ points")),
    "sonneborn_berger": (
        "SB",
        gettext_lazy("Sonneborn-Berger, the points of those beaten and half of those drawn with"),
    ),
    "wins": (gettext_lazy("Wins"), gettext_lazy("the number of wins")),
}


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


class Placing(NamedTuple):
    event: Event
    row: Row
    field_size: int


@has_downloads
@ladder_page
def event_list(scope: Scope) -> HttpResponse:
    every = Events().all
    begun = [event for event in every if not scope.as_of or event.first_day <= scope.as_of]
    if not every:
        raise NotFound(_("This club has no events."))
    if downloads.wanted(scope):
        columns = ("event", "slug", "game", "doubles", "first_day", "last_day")
        rows = [event._asdict() | {"event": event.name} for event in begun]
        rows = [{column: row[column] for column in columns} for row in rows]
        return downloads.download(scope, "events", columns, rows)
    page = parameters.page(scope.request, begun, EVENTS_PAGE)
    tables = [
        (event, events.table(results, scope.data.roster))
        for event, results in results_of(page, scope.as_of).items()
    ]
    values = {"title": _("Events"), "section": "standings", "page": page, "tables": tables}
    return render_ladder(scope, "boards/events.html", **values)


@has_downloads
def event(request: HttpRequest, slug: str) -> HttpResponse:
    view = _report if request.GET.get("format") == "trf" else _page
    return view(request, slug)


def event_at(slug: str) -> Event:
    known = Events()
    listed = {event.slug: event for event in known.all}
    if slug not in listed:
        listed = {event.slug: event for event in plans.with_unbegun(known.all, plans.load_all())}
    if found := listed.get(slug) or known.at(slug):
        return found
    raise NotFound(_("This club has no event called “%(name)s”.") % {"name": slug[:100]})


def on_ladder_of(scope: Scope, event: Event) -> Scope:
    """A game whose only result is a bye has no ladder yet."""
    own = (ladder for ladder in scope.ladders if event.is_on(ladder.game, ladder.doubles))
    return scope.on_ladder(next(own, Ladder(event.game, event.doubles)))


def table_of(event: Event, roster: Roster, as_of: date | None) -> Table:
    """Only today's table has the postponed games, since nobody knows what was pending before."""
    results = event.results(as_of)
    plan = None if as_of else plans.of(event)
    return events.table(plan.with_unplayed(results) if plan else results, roster)


@ladder_page
def _page(scope: Scope, slug: str) -> HttpResponse:
    event = event_at(slug)
    if event.slug != slug:
        return moved_to(scope.request, "event", event.slug)
    scope = on_ladder_of(scope, event)
    roster = scope.data.roster
    table = table_of(event, roster, scope.as_of if scope.is_another_day else None)
    if downloads.wanted(scope):
        return _download(scope, event, table)
    latest_first = sorted(table.results, key=lambda result: (-result.round, not result.b))
    page = parameters.page(scope.request, latest_first, RESULTS_PAGE, slack=RESULTS_SLACK)
    return render_ladder(
        scope,
        "boards/event.html",
        section="standings",
        title=event.name,
        description=headlines.by_points(table),
        shared=lines.message(scope, event.name, lines.leading(lines.by_points(table))),
        wall_event=event.slug,
        event=event,
        table=table,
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
    more = {"event": event.name, "rounds": table.rounds, "tie_breaks": table.tie_breaks}
    return downloads.download(scope, event.slug, ["rank", *names, *figures], rows, **more)


@require_safe
def _report(request: HttpRequest, slug: str) -> HttpResponse:
    """The federation's file has ids and real names, so it is for admins."""
    if not request.user.has_perms(CORRECT):
        advice = _("Only an admin can download this. Log in, and try again.")
        return error(request, 403, _("Not allowed"), advice)
    with transactions.snapshot():
        event = event_at(slug)
        try:
            text = trf.write(event, table_of(event, rosters.roster(), parameters.as_of(request)))
        except trf.Unwritable as obstacle:
            return error(request, 409, _("This event can’t be written as TRF"), str(obstacle))
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{event.slug}.trf") or "",
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


def placings_of(scope: Scope, player: Entrant) -> list[Placing]:
    """Return where the player stands in their latest events on this ladder."""
    if not club_has_events():
        return []
    own = Match.with_byes.in_events().filter(involving(player.id), game=scope.ladder.game)
    if not (names := set(own.values_list("event", flat=True))):
        return []
    played = [
        event for event in Events().all if event.name in names and event.is_on(*scope.ladder.key)
    ]
    placings = []
    for event, results in results_of(played[:MOST_PLACINGS], scope.as_of).items():
        rows = events.table(results, scope.data.roster).rows
        placings += [Placing(event, row, len(rows)) for row in rows if player.id in row.side]
    return placings
