"""Printing one version of a game, so that two can be compared."""

from collections.abc import Container

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models.records import Result
from ladder.recording import same_game
from ladder.recording.comparing import facing
from ladder.recording.disputes import Case
from ladder.text.dates import written
from ladder.text.punctuation import labelled
from ladder.text.scores import winner_first
from ladder.text.who_won import in_words

register = template.Library()


@register.simple_tag
def version(case: Case, result: Result, other: Result | None = None) -> SafeString:
    """Print a version of the case's game, winner first. What `other` disagrees with is marked."""
    marked = _marked(result, other) if other else set()
    result = facing(result, case.result)
    outcome = in_words(*case.match.side_names, result.result)
    time = f", {result.played_at:%H:%M}" if clock.is_timed(result.played_at) else ""
    details = {
        "score": winner_first(result.score, result.result),
        "stones": labelled(_("Stones"), result.handicap) if result.handicap else "",
        "outcome": _("Walkover") if result.walkover else "",
        "game": result.game,
        "event": result.event,
        "ranked": _("Ranked") if result.ranked else _("Casual"),
        "day": written(result.day, "weekday") + time,
    }
    if result.ranked and "ranked" not in marked:
        del details["ranked"]
    parts = ((_part(aspect, text, marked),) for aspect, text in details.items() if text)
    return format_html(
        '<span class="version"><b>{}</b> <span>{}</span></span>',
        _part("outcome", outcome, marked),
        format_html_join(" · ", "{}", parts),
    )


def _marked(result: Result, other: Result) -> set[str]:
    """Return the aspects in which the two read differently."""
    aspects = set(same_game.disagreements(other, result))
    if winner_first(other.score, other.result) == winner_first(result.score, result.result):
        aspects.discard("score")
    if None not in (other.handicap, result.handicap) and other.handicap != result.handicap:
        aspects.add("stones")
    return aspects


@register.filter
def claimed_outcome(case: Case) -> str:
    return in_words(*case.match.side_names, (case.claimed or case.result).result)


def _part(aspect: str, text: str, marked: Container[str]) -> SafeString:
    return format_html("<mark>{}</mark>" if aspect in marked else "{}", text)
