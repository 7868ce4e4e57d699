"""What a cycle's page, download and admin page hold."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ladder import clock
from ladder.boards import downloads
from ladder.boards.scope import Scope
from ladder.club import cycles, progress
from ladder.club.cycles import Cycle
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.events import box_forms
from ladder.loading import rosters
from ladder.models import everyone
from ladder.templatetags.events import points_label
from ladder.text.dates import written
from ladder.web.fields import option_tags
from ratings.boxes import DOWN, UP, BoxTables
from ratings.results import Entrant


class Placed(NamedTuple):
    player: Entrant
    notes: list[str]
    # Of the menu that moves them.
    options: SafeString


def page(scope: Scope, cycle: Cycle, table: BoxTables) -> dict[str, Any]:
    league = cycles.league_key(cycle.event)
    own = [event for event in Events().all if cycles.league_key(event) == league]
    return {
        "cycles": sorted(own, key=cycles.first_day, reverse=True),
        "late_moves": _late_moves(cycle, table),
        "points": [
            (points_label(score, cycle.sets_to_win), *points)
            for score, points in cycle.points.items()
        ],
    }


def download(scope: Scope, cycle: Cycle, table: BoxTables) -> HttpResponse:
    figures = ("points", "games", "wins", "sets_won", "sets_lost", "moves")
    rows = [
        {"box": row.box, "rank": row.rank, "player": row.player.name, "slug": row.player.slug}
        | {figure: getattr(row, figure) for figure in figures}
        for row in table.rows
    ]
    event, columns = cycle.event, ["box", "rank", "player", "slug", *figures]
    more = {"event": event.name, "kind": table.kind}
    days = {"starts_on": event.starts_on, "ends_on": event.ends_on}
    return downloads.download(scope, event.slug, columns, rows, **more, **days)


def admin_page(request: HttpRequest, cycle: Cycle) -> dict[str, Any]:
    event, roster = cycle.event, rosters.roster()
    table = cycle.table(roster)
    earlier = next((other for other in Events().all if other.id == event.follows > 0), None)
    before = progress.of(earlier) if earlier else None
    notes, late_moves = {}, _late_moves(cycle, table)
    if event.is_draft and isinstance(before, Cycle):
        ended = before.table(roster)
        notes, late_moves = dict(_notes_from(ended, event)), _late_moves(before, ended)
    asked = (game for game in cycle.unplayed if game.key == request.GET.get("fixture"))
    return {
        "cycle": cycle,
        "table": table,
        "today": clock.today(),
        "before": before,
        "late_moves": late_moves,
        "due": [(game, roster[game.a], roster[game.b]) for game in asked],
        "is_over": cycle.is_complete or (event.ends_on or date.min) < clock.today(),
        "boxes": _placed(cycle, notes),
        "joiner_form": box_forms.JoinerForm(None, cycle),
        "days_form": box_forms.DaysForm(None, cycle),
        "sets_form": box_forms.SetsForm(initial={"sets_to_win": cycle.sets_to_win}),
        "points_form": box_forms.PointsForm(None, cycle),
    }


def _placed(cycle: Cycle, notes: dict[int, list[str]]) -> list[list[Placed]]:
    event, roster = cycle.event, rosters.roster()
    away = {player.id: player.away_until for player in everyone.basics()}
    boxes = box_forms.box_choices(cycle)
    leaving = [(box_forms.STRUCK_OUT, _("Leaves"))]
    leaving_after_a_match = [
        (box_forms.STANDS, _("Leaves, and their matches stand")),
        (box_forms.STRUCK_OUT, _("Leaves, and their matches are struck out")),
    ]

    def placed(player: int, box: int) -> Placed:
        own, until = [*notes.get(player, ())], away[player]
        if until and until >= max(event.starts_on or until, clock.today()):
            own.append(_("Away until %(day)s") % {"day": written(until, "short day")})
        if player in event.withdrawn:
            own.append(_("Has left, and their matches stand"))
        choices = boxes + (leaving_after_a_match if player in cycle.with_a_result else leaving)
        chosen = box_forms.STANDS if player in event.withdrawn else str(box)
        options = option_tags((value, label, value == chosen) for value, label in choices)
        return Placed(roster[player], own, options)

    return [[placed(one, number) for one in box] for number, box in enumerate(cycle.boxes, 1)]


def _notes_from(ended: BoxTables, draft: Event) -> Iterator[tuple[int, list[str]]]:
    words, moved = {UP: _("Came up"), DOWN: _("Came down")}, dict(draft.drafted_moves)
    for row in ended.rows:
        notes = [words[moved[row.player.id]]] if row.player.id in moved else []
        yield row.player.id, notes if row.games else [*notes, _("Played nothing")]


def _late_moves(cycle: Cycle, table: BoxTables) -> list[str]:
    words = {
        UP: _("%(name)s would go up."),
        DOWN: _("%(name)s would go down."),
        "": _("%(name)s would stay."),
    }
    late = cycle.late_moves(table)
    changed = (row.player for row in table.rows if row.player.id in late)
    return [words[late[player.id]] % {"name": player.name} for player in changed]
