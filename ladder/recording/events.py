"""Putting results in an event, renaming it and giving byes. Each call is one edit."""

from datetime import date

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import plans
from ladder.club.events import Event, Events
from ladder.club.plans import Plan
from ladder.models import MatchQuerySet, sources
from ladder.models.records import Result
from ladder.recording import places
from ladder.recording.editing import add_result, change_results, delete_results, editing
from ladder.recording.refusals import Overtaken, Refused
from ladder.storage.transactions import write_transaction
from ladder.text.names import MAX_NAME, is_visible, tidy
from ladder.trail.models import Action, Edit, Kind


def put_in(author: User | None, matches: MatchQuerySet, name: str, round_: int | None) -> Edit:
    """With no round given, a result that is in the event already keeps its own."""
    events = Events()

    def entered(result: Result) -> Result:
        event = events.spelling(name, result.game)
        own_round = result.round if result.event == event else None
        return result._replace(event=event, round=round_ or own_round)

    with editing(author, Action.CHANGE) as edit:
        change_results(edit, matches.values_list("id", flat=True), entered)
    return edit


def take_out(author: User | None, matches: MatchQuerySet) -> Edit:
    """The games stay on the ladder. A bye is nothing without its event, so it is deleted."""
    with editing(author, Action.CHANGE) as edit:
        delete_results(edit, matches.byes().values_list("id", flat=True))
        ids = matches.values_list("id", flat=True)
        change_results(edit, ids, lambda result: result._replace(event="", round=None))
    return edit


def rename(author: User | None, event: Event, new: str) -> Edit:
    new = tidy(new)
    if not is_visible(new) or len(new) > MAX_NAME:
        raise Refused(_("An event’s name has from 1 to %(most)s letters.") % {"most": MAX_NAME})
    if new == event.name:
        raise Refused(_("That is its name already."))
    with editing(author, Action.RENAME_EVENT) as edit:
        _move_all(edit, event, new)
    return edit


def rename_back(edit: Edit, last: Edit) -> None:
    """Move the results that have come since too, or the event would be split in two."""
    change = last.changes.filter(kind=Kind.EVENT).latest("id")
    wanted, present = change.names
    plan = plans.by_id(change.row_id)
    if not (plan and plan.name == present):
        raise Overtaken
    _move_all(edit, plan.event, wanted)


def _move_all(edit: Edit, event: Event, new: str) -> None:
    other = Events().called(new, event.game, event.doubles)
    is_planned = plans.of(event._replace(name=new))
    if (other and other.name != event.name) or (is_planned and is_planned.fixtures):
        raise Refused(_("There is an event called %(name)s already.") % {"name": new})
    plan = plans.of(event) or Plan(*event.key)
    plan.save(edit)
    plan.former_names = [name for name in (plan.name, *plan.former_names) if name != new]
    plan.name = new
    plan.save(edit)
    ids = event.matches().values_list("id", flat=True)
    change_results(edit, ids, lambda result: result._replace(event=new))


def arrange(author: User | None, plan: Plan) -> None:
    with editing(author, Action.ARRANGE) as edit:
        plan.save(edit)


def set_bye(
    author: User, event: Event, round_: int, player: int, points: float | None, day: date
) -> None:
    """Give, change or, with no points, take away a player's bye in this round."""
    with write_transaction():
        held = event.matches().byes().filter(round=round_, player_a=player)
        ids = list(held.values_list("id", flat=True))
        if points is None:
            with editing(author, Action.WITHDRAW) as edit:
                delete_results(edit, ids)
        elif ids:
            with editing(author, Action.CHANGE) as edit:
                change_results(edit, ids, lambda bye: bye._replace(result=points))
        else:
            bye = Result(places.moment_on(day), player, None, points, event.game)
            with editing(author, Action.ADD) as edit:
                add_result(edit, bye._replace(event=event.name, round=round_), sources.BOARD)
