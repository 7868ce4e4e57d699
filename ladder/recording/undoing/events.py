"""Refusing an undo that would leave an event as no organiser could have left it."""

from django.utils.translation import gettext as _

from ladder.club import events, progress
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.models.records import Result
from ladder.recording.events import check_names
from ladder.recording.refusals import Overtaken, Refused
from ladder.trail.models import Change, Edit, Kind


def check_events(undo: Edit) -> None:
    """Call it once the results and the decisions have been taken back."""
    check_names()
    for change in undo.changes.filter(kind=Kind.EVENT):
        if change.before:
            was, event = Event.from_json(change.row_id, change.before), events.by_id(change.row_id)
            _check_the_draw_is_unplayed(was, event)
            if event:
                _check_nothing_is_left_behind(was, event)
    restored = undo.changes.of_results().additions()
    byes = [
        Result.from_json(change.after) for change in restored.exclude(after__has_key="player_b")
    ]
    if byes:
        _check_their_rounds_are_free(byes, set(restored.values_list("row_id", flat=True)))


def _check_their_rounds_are_free(byes: list[Result], restored: set[int]) -> None:
    keys = {(bye.event, bye.game, bye.doubles) for bye in byes}
    taken: set[tuple[str, str, int | None, int]] = set()
    for one in progress.of_each([event for event in Events().all if event.key in keys]):
        event = one.event
        turns = [
            (other.round, other.a + other.b) for other in one.stored if other.id not in restored
        ]
        turns += [(fixture.round, (fixture.a, fixture.b)) for fixture in event.fixtures]
        taken |= {
            (event.name, event.game, round_, player)
            for round_, players in turns
            for player in players
        }
    for bye in byes:
        if (bye.event, bye.game, bye.round, bye.player_a) in taken:
            message = _("They have a game or a bye in round %(round)s now.")
            raise Refused(message % {"round": bye.round})


def _check_the_draw_is_unplayed(was: Event, event: Event | None) -> None:
    """Results would be left with no boxes or bracket, or in another."""
    if not (was.entrants and (was.boxes or was.draw)):
        return
    is_taken_back = not event or event.is_draft or event.draw != was.draw
    if is_taken_back and (match := was.matches().order_by("id").last()):
        raise Overtaken(blocked_by=Change.objects.entry_of(match.pk))


def _check_nothing_is_left_behind(was: Event, event: Event) -> None:
    if was.game != event.game and (match := was.matches().order_by("id").last()):
        raise Overtaken(blocked_by=Change.objects.entry_of(match.pk))
    played = {
        (result.round, frozenset(result.a + result.b)): result.id
        for result in Rounds.of(event).stored
    }
    for fixture in {*was.fixtures} - {*event.fixtures}:
        if result_id := played.get((fixture.round, fixture.players)):
            raise Refused(
                _("Round %(round)s has a result, so it stays.") % {"round": fixture.round},
                blocked_by=Change.objects.entry_of(result_id),
            )
