"""Whether a game that someone puts in an event can belong there."""

from django.utils.translation import gettext as _

from ladder.club import plans
from ladder.club.events import Event
from ladder.models.records import Result


def about(arriving: Result, *, is_another_game: bool = False) -> str:
    """Return why the game may not belong in its event, or "" if it fits.

    Unless it `is_another_game`, one of about the same day may be this one, and is asked about next.
    """
    event, players = Event(arriving.event, arriving.game, arriving.doubles), {*arriving.players}
    plan = plans.of(event)
    results = plan.with_unplayed(event.results()) if plan else event.results()
    sides = {tuple(sorted(side)) for side in arriving.sides}
    meetings = [result for result in results if {*result.sides} == sides]
    values = {"event": event.name, "round": arriving.round}
    others = (result for result in results if result not in meetings)
    if any(other.round == arriving.round and players & {*other.a, *other.b} for other in others):
        return _("One of them has another game or a bye in round %(round)s of %(event)s.") % values
    if not meetings and plan and plan.fixtures:
        return _("These two were not paired in %(event)s.") % values
    days_apart = [abs(meeting.day - arriving.day).days for meeting in meetings if meeting.day]
    if any(is_another_game or days > 1 for days in days_apart):
        return _("These two have played in %(event)s already.") % values
    return ""
