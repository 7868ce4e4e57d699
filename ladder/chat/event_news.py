"""What the chat hears of a league or a cup: a new cycle, a draw and a winner, once each."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ladder.chat.services import as_text
from ladder.club import progress
from ladder.club.cups import Cup
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.loading import rosters
from ladder.models.records import Result
from ladder.text.dates import written
from ladder.trail.models import Action, Change, Edit, Kind
from ratings.events import EventResult


def of_decisions(edit: Edit) -> Iterator[tuple[str, Event]]:
    """An undo or an import brings no news."""
    if edit.action not in (Action.ADD, Action.ARRANGE, Action.CHANGE):
        return
    for change in edit.changes.decisions().filter(kind=Kind.EVENT):
        event = next((event for event in Events().all if event.id == change.row_id), None)
        if event and change.after and (news := _decided(change, event)):
            yield news, event


def _decided(change: Change, event: Event) -> str:
    before, after = (
        Event.as_stored(event.id, document) if document else None
        for document in (change.before, change.after)
    )
    name = as_text(event.name)
    if not before:
        return _("The draw for %(event)s is made.") % {"event": name} if event.draw else ""
    if before.is_draft and after and after.entrants and after.ends_on:
        values = {"event": name, "day": written(after.ends_on, "day")}
        return _("The boxes for %(event)s are up. Play your matches by %(day)s.") % values
    cup = progress.of(event)
    if isinstance(cup, Cup) and after and before.sent_through != after.sent_through:
        was, now = (Cup(version, cup.stored, is_today=True).winner for version in (before, after))
        return _winner(event, now) if now != was else ""
    return ""


def of_result(change: Change, result: Result) -> str:
    """Name a cup's winner, if this change to a result made them so."""
    event = Events().called(result.event, result.game, result.doubles) if result.event else None
    cup = progress.of(event) if event else None
    if not isinstance(cup, Cup) or change.edit.action == Action.UNDO:
        return ""
    # A result that was added since gets its own post.
    later = Change.objects.of_results().additions().filter(id__gt=change.pk)
    added_since = set(later.values_list("row_id", flat=True))
    results = [one for one in cup.stored if one.id not in added_since]

    def winner_with(version: Result | None) -> int | None:
        others = [one for one in results if one.id != change.row_id]
        if version and version.event == result.event and version.player_b:
            score = None if version.disputed else version.result
            others.append(EventResult(0, (version.player_a,), (version.player_b,), score))
        return Cup(cup.event, others, is_today=True).winner

    now = winner_with(change.result_after)
    # With no draw, any result would seem to end the cup.
    is_news = cup.event.draw and now != winner_with(change.result_before)
    return _winner(cup.event, now) if is_news else ""


def _winner(event: Event, player: int | None) -> str:
    entrant = rosters.roster().get(player) if player else None
    if not entrant:
        return ""
    values = {"name": as_text(entrant.name), "event": as_text(event.name)}
    return _("%(name)s wins %(event)s.") % values
