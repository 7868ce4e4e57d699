"""Match History, and the page of one result."""

from dataclasses import replace

from django.http import HttpResponse
from django.utils.translation import gettext as _

from ladder.boards import downloads, lines, result_lists
from ladder.boards.pickers import PlayerPicker, period_options
from ladder.boards.rendering import render_ladder
from ladder.boards.result_lists import ListedResult
from ladder.boards.scope import Scope, ladder_page
from ladder.club.event_list import Events
from ladder.models import Match, involving
from ladder.models.field_groups import DETAILS
from ladder.recording import disputes
from ladder.templatetags.formatting import rating_moves
from ladder.text.dates import written
from ladder.web import parameters, phones
from ladder.web.access import has_downloads
from ladder.web.parameters import NotFound
from ratings.periods import MONTHS

PAGE_SIZE = 30


@has_downloads
@ladder_page
def history(scope: Scope) -> HttpResponse:
    period = parameters.period(scope.request, *scope.rules.period_kinds)
    mode = parameters.choice(scope.request, "mode", ("ranked", "casual"))
    picker = PlayerPicker(scope)
    player = picker.one("player")
    matches = scope.data.matches(period)
    if mode:
        matches = matches.filter(ranked=mode == "ranked")
    if picker.hints:
        matches = matches.none()
    elif player:
        matches = matches.filter(involving(player.id))
    if downloads.wanted(scope):
        return result_lists.download_results(scope, "history", matches)
    # Ids only, so that a deep page skips its way there in the index alone.
    shown = parameters.page(
        scope.request, matches.reverse().values_list("id", flat=True), PAGE_SIZE
    )
    response = render_ladder(
        scope,
        "boards/history.html",
        title=_("Match History"),
        page=shown,
        lines=result_lists.by_id(scope, list(shown)),
        parts=result_lists.download_parts(shown.paginator.count),
        picker=picker,
        seasons=scope.rules.seasons and period_options(scope, scope.rules.seasons, period),
        months=period_options(scope, MONTHS, period),
        player=player,
        period=period,
        mode=mode,
    )
    return picker.finish(response)


@ladder_page
def result(scope: Scope, result_id: int) -> HttpResponse:
    found = Match.objects.filter(id=result_id).first()
    if not found:
        raise NotFound(_("There is no such result. It may have been deleted."))
    day = found.played_on
    scope = (scope if scope.day >= day else scope.on_today()).on_ladder_of(found)
    # Nothing after its day bears on a result.
    that_day = replace(scope, as_of=day)
    (line,) = result_lists.by_id(that_day, [result_id])
    case = disputes.case_of(found)
    return render_ladder(
        scope,
        "boards/result.html",
        section="history",
        title=str(line),
        description=" · ".join(filter(None, [written(day), line.score])),
        shared=lines.message(scope, written(day), _in_brief(line)),
        line=line,
        rungs=that_day.data.rung_changes(result_id),
        case=case,
        actions=case.actions_for(phones.player_of(scope.request)),
        terms=_terms(found),
        event=found.event and Events().called(found.event, *scope.ladder.key),
        round=found.round,
    )


def _in_brief(line: ListedResult) -> list[str]:
    tags = [line.event, line.disputed and _("Disputed"), line.walkover and _("Walkover")]
    tags.append(not line.ranked and _("Casual"))
    said = " · ".join(str(part) for part in (f"{line} {line.score}".strip(), *tags) if part)
    return [said, rating_moves(line.step) if line.step else ""]


def _terms(match: Match) -> str:
    words = {
        "white": _("%(name)s had White") % {"name": match.side_names[match.white == "b"]},
        "board_size": match.get_board_size_display(),
        "handicap": _("handicap %(stones)s") % {"stones": match.handicap},
        "moves": _("%(moves)s moves") % {"moves": match.moves},
        "timeout": _("timeout"),
    }
    # A game of no moves is worth saying, since OGS doesn't rate it.
    given = (
        name for name in DETAILS if getattr(match, name) or (name == "moves" and match.moves == 0)
    )
    return " · ".join(str(words.get(name, getattr(match, name))) for name in given)
