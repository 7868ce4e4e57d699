"""An event's words, and a crosstable's cells, of which there are too many for a template's loop."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.club import progress
from ladder.club.cups import Cup
from ladder.club.event_list import Events
from ladder.club.events import Event, Fixture
from ladder.text.dates import written
from ratings import boxes

register = template.Library()


@register.filter
def crosstable_cells(cells: Iterable[Sequence[Any] | None]) -> SafeString:
    """Each cell holds the `Mark`s of its games, or is None on the diagonal."""
    bye, disc = _("bye"), '<i class="colour {}" role="img" aria-label="{}"></i>'
    colours = {
        1: format_html(disc, "white", _("White")),
        -1: format_html(disc, "black", _("Black")),
        0: "",
    }

    def games(marks: Sequence[Any]) -> SafeString:
        rows = (
            (
                flatatt({"class": "won"}) if mark.turn.points == 1 else "",
                mark.text,
                colours[mark.turn.colour] if mark.turn.opponent else bye,
                mark.opponent or "",
            )
            for mark in marks
        )
        return format_html_join("", "<span{}><b>{}</b><small>{}{}</small></span>", rows)

    diagonal = (flatatt({"class": "self"}), "")
    rows = (diagonal if marks is None else ("", games(marks)) for marks in cells)
    return format_html_join("", "<td{}>{}</td>", rows)


@register.filter
def box_name(number: int) -> str:
    return _("Box %(number)s") % {"number": number}


def cup_round(number: int, rounds: int) -> str:
    names = {0: _("Final"), 1: _("Semi-finals"), 2: _("Quarter-finals")}
    return names.get(rounds - number) or _("Round %(number)s") % {"number": number}


def points_label(score: str, sets_to_win: int) -> str:
    """Name a line of a league's points table."""
    if score == boxes.WALKOVER:
        return _("Walkover")
    if sets_to_win == 1:
        return _("Draw") if score == boxes.LEVEL else _("Win")
    return _("Level") if score == boxes.LEVEL else score.replace("-", "–")


@register.filter
def finished_scores(sets_to_win: int) -> list[tuple[int, int]]:
    return boxes.scores(sets_to_win)[:sets_to_win]


@register.filter
def unfinished_scores(sets_to_win: int) -> list[tuple[int, int]]:
    return [*boxes.scores(sets_to_win - 1), *((sets, sets) for sets in range(1, sets_to_win))]


@register.filter
def days_left(cycle: Event, today: date) -> str:
    if cycle.is_draft:
        return _("Draft")
    if cycle.is_finished or not (cycle.starts_on and cycle.ends_on) or cycle.ends_on < today:
        return _("Ended")
    if today < cycle.starts_on:
        return _("Starts on %(day)s") % {"day": written(cycle.starts_on, "short day")}
    days = (cycle.ends_on - today).days + 1
    return ngettext("%(days)s day left", "%(days)s days left", days) % {"days": days}


@register.inclusion_tag("events/admin/reminders.html")
def event_reminders(*, with_drafts: bool = False) -> dict[str, Any]:
    """What an organiser has yet to decide."""
    known = Events()
    running = progress.running()
    in_doubt = {cup.event.id for cup in running if isinstance(cup, Cup) and cup.ties_in_doubt}
    return {
        "cups": [event for event in known.running() if event.id in in_doubt] if in_doubt else [],
        "drafts": known.drafts if with_drafts else [],
    }


def tie_in_words(cup: Cup, fixture: Fixture) -> str:
    """Say which round a game is in, by when it is due, and whether it is a replay."""
    (tie,) = (tie for tie in cup.ties if {tie.a, tie.b} == fixture.players)
    last_day = cup.last_day_of(tie.round)
    parts = [
        cup_round(tie.round, len(cup.rounds)),
        _("Replay") if len(tie.results) >= cup.event.games_in_a_tie else "",
        _("by %(day)s") % {"day": written(last_day, "short day")} if last_day else "",
    ]
    return " · ".join(filter(None, parts))
