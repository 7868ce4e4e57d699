"""What the buttons on a cycle's admin page do."""

from itertools import chain

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ladder import clock
from ladder.admin import descriptions
from ladder.admin.common import author
from ladder.club.cycles import Cycle
from ladder.events import box_forms
from ladder.events.actions import Action, Done, cleaned, fixture_sent, record
from ladder.recording import boxes, events
from ladder.recording.refusals import OutOfDate
from ladder.templatetags.events import box_name


def _record(request: HttpRequest, cycle: Cycle) -> Done:
    """A late result was played by the last day."""
    event = cycle.event
    day = min(event.ends_on or event.last_day, clock.today())
    fixture = fixture_sent(request, cycle.unplayed)
    # The next result is likely in the same box. A late one may have a notice at the top.
    anchor = "" if cycle.successor else f"box-{cycle.box_of(fixture.a)}"
    return record(request, event, fixture, day)._replace(anchor=anchor)


def _move(request: HttpRequest, cycle: Cycle) -> Done:
    wanted, name = request.POST.get("to", ""), request.POST["move"]
    player = next((player for player in chain(*cycle.boxes) if str(player) == name), 0)
    # A box that has emptied since would give the numbers another meaning.
    if not player or request.POST.get("boxes") != str(len(cycle.boxes)):
        raise OutOfDate
    if wanted in dict(box_forms.box_choices(cycle)):
        return _place(request, cycle, player, int(wanted))
    if wanted not in (box_forms.STANDS, box_forms.STRUCK_OUT):
        raise OutOfDate
    number = cycle.box_of(player)
    boxes.remove(author(request), cycle, player, matches_stand=wanted == box_forms.STANDS)
    message = _("%(name)s has left.") % {"name": descriptions.names_of([player])}
    return Done(message, anchor=f"players-{number}")


def _join(request: HttpRequest, cycle: Cycle) -> Done:
    joiner = cleaned(box_forms.JoinerForm(request.POST, cycle))
    return _place(request, cycle, joiner["player"], joiner["box"])


def _place(request: HttpRequest, cycle: Cycle, player: int, number: int) -> Done:
    leaves_matches = player in cycle.with_a_result and cycle.box_of(player) not in (0, number)
    boxes.place(author(request), cycle, player, number)
    number = next(number for number, box in enumerate(cycle.event.boxes, 1) if player in box)
    values = {"name": descriptions.names_of([player]), "box": box_name(number)}
    if leaves_matches:
        message = _("%(name)s is in %(box)s, where only matches with that box count.")
        return Done(message % values)
    return Done(_("%(name)s is in %(box)s.") % values, anchor=f"player-{player}")


def _set_days(request: HttpRequest, cycle: Cycle) -> Done:
    boxes.set_days(author(request), cycle, **cleaned(box_forms.DaysForm(request.POST, cycle)))
    return Done(_("Saved."))


def _set_sets(request: HttpRequest, cycle: Cycle) -> Done:
    sets_to_win = cleaned(box_forms.SetsForm(request.POST))["sets_to_win"]
    if sets_to_win != cycle.sets_to_win:
        with events.changing(author(request), cycle.event):
            cycle.event.sets_to_win, cycle.event.points = sets_to_win, {}
    return Done(_("Saved."), anchor="points")


def _set_points(request: HttpRequest, cycle: Cycle) -> Done:
    if request.POST["points"] != str(cycle.sets_to_win):
        raise OutOfDate
    points = cleaned(box_forms.PointsForm(request.POST, cycle))
    with events.changing(author(request), cycle.event):
        cycle.event.sets_to_win, cycle.event.points = cycle.sets_to_win, points
    return Done(_("Saved."))


def _draft_next(request: HttpRequest, cycle: Cycle) -> Done:
    """A second tap, or a second organiser's, must not wipe a draft that is being edited."""
    if cycle.successor and request.POST["next_cycle"] != "again":
        return Done("", cycle.successor)
    return Done("", boxes.draft_next(author(request), cycle))


def _publish(request: HttpRequest, cycle: Cycle) -> Done:
    boxes.publish(author(request), cycle.event)
    return Done(_("%(name)s is published.") % {"name": cycle.event.name})


def _discard(request: HttpRequest, cycle: Cycle) -> Done:
    if not cycle.event.is_draft:
        raise OutOfDate
    events.delete(author(request), cycle.event)
    return Done(_("The draft is discarded."))


ACTIONS: dict[str, Action] = {
    "fixture": _record,
    "move": _move,
    "join": _join,
    "days": _set_days,
    "sets_to_win": _set_sets,
    "points": _set_points,
    "next_cycle": _draft_next,
    "publish": _publish,
    "discard": _discard,
}
