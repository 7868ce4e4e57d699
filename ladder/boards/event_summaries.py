"""An event of any kind in brief, for its own page, the wall and another site's frame."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ladder.boards import headlines
from ladder.boards.brackets import shown_rounds
from ladder.boards.lines import Line, by_points
from ladder.boards.scope import Scope
from ladder.club.cups import Cup
from ladder.club.cycles import Cycle
from ladder.club.progress import AnyTable, Progress
from ladder.club.rounds import Rounds
from ladder.templatetags.formatting import event_points


class EventSummary(NamedTuple):
    table: AnyTable
    headline: str
    lines: Iterator[Line]
    # Where a list of lines won't do: the template that draws it, and what that needs.
    drawing: Mapping[str, Any] = {}


def of(scope: Scope, progress: Progress) -> EventSummary:
    match progress:
        case Rounds():
            table = progress.table(scope.data.roster)
            return EventSummary(table, headlines.by_points(table), by_points(table))
        case Cycle():
            return _of_cycle(scope, progress)
        case Cup():
            return _of_cup(scope, progress)


def _of_cycle(scope: Scope, cycle: Cycle) -> EventSummary:
    table = cycle.table(scope.data.roster)
    played = sum(len(row.turns) for row in table.rows) // 2
    headline = _("Matches played: %(played)s of %(all)s") % {
        "played": played,
        "all": played + len(cycle.unplayed),
    }
    top_box = (row for row in table.rows if row.box == 1 and played)
    lines = (Line(row.rank, row.players, event_points(row.points)) for row in top_box)
    drawing = {
        "drawing": "events/parts/boxes.html",
        "cycle": cycle,
        "table": table,
        "today": scope.as_of or scope.today,
    }
    return EventSummary(table, headline, lines, drawing)


def _of_cup(scope: Scope, cup: Cup) -> EventSummary:
    bracket = cup.table(scope.data.roster)
    if bracket.leaders:
        headline = _("%(name)s wins the cup") % {"name": bracket.leaders[0].player.name}
    else:
        still_in = sum(not row.rank for row in bracket.rows)
        headline = _("Players still in: %(count)s") % {"count": still_in}
    lines = (Line(row.rank, row.players, "") for row in bracket.rows if bracket.leaders)
    drawing = {
        "drawing": "events/parts/bracket.html",
        "bracket": shown_rounds(cup, scope.data.roster),
    }
    return EventSummary(bracket, headline, lines, drawing)
