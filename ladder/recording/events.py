"""Starting, changing and deleting an event. Each call is one edit, which can be undone."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import events
from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.models import MatchQuerySet
from ladder.models.records import Result
from ladder.recording.editing import change_results, delete_results, editing
from ladder.recording.refusals import Overtaken, Refused
from ladder.text.names import MAX_NAME, is_visible, tidy
from ladder.trail.models import Action, Change, Edit, Kind


def start(author: User | None, event: Event) -> Edit:
    with editing(author, Action.ADD) as edit:
        event.save(edit)
    return edit


@contextmanager
def changing(author: User | None, event: Event, action: Action = Action.CHANGE) -> Iterator[Edit]:
    """Save whatever the block does to the event."""
    with editing(author, action) as edit:
        yield edit
        event.save(edit)


def enter(author: User | None, event: Event, player: int) -> None:
    """Enter a player late, or again. They are paired from the next round."""
    with changing(author, event):
        event.entrants = list(dict.fromkeys([*Rounds.of(event).entrants, player]))
        event.withdrawn = [other for other in event.withdrawn if other != player]


def withdraw(author: User | None, event: Event, player: int) -> None:
    """Their games stand, and the byes that they had booked go."""
    rounds = Rounds.of(event)
    with changing(author, event) as edit:
        booked = event.matches().byes().filter(player_a=player, round__gt=rounds.last)
        delete_results(edit, booked.values_list("id", flat=True))
        if any(player in result.a + result.b for result in Rounds.of(event).results):
            event.withdrawn = [*event.withdrawn, player]
        else:
            event.entrants = [other for other in event.entrants if other != player]


def delete(author: User | None, event: Event) -> Edit:
    with editing(author, Action.DELETE) as edit:
        event.delete(edit)
        _take_out(edit, event.matches())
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
    event = events.by_id(change.row_id)
    if not (event and event.name == present):
        raise Overtaken(change, change.overtaken_by("name"))
    _move_all(edit, event, wanted)


def present_name(name: str, game: str, since_edit: int) -> str:
    """Return what an event of this game is called now, which had this name at that edit."""
    later = Change.objects.decisions().filter(kind=Kind.EVENT, edit__gt=since_edit)
    for change in later.filter(before__name=name).in_order():
        if (event := events.by_id(change.row_id)) and event.game == game:
            return event.name
    return Events().meant_by(name, game)


def check_names() -> None:
    """An undo, or a merge of games, can bring two events under one name."""
    keys = Counter(event.key for event in events.decided() if event.entrants)
    for (name, _game, _doubles), count in keys.items():
        if count > 1:
            raise Refused(
                _("Two events would be called %(name)s. Rename one first.") % {"name": name}
            )


def _move_all(edit: Edit, event: Event, new: str) -> None:
    other = Events().called(new, *event.ladder_key)
    if other and other.key != event.key:
        raise Refused(_("There is an event called %(name)s already.") % {"name": other.name})
    ids = list(event.matches().values_list("id", flat=True))
    event.former_names = [name for name in (event.name, *event.former_names) if name != new]
    event.name = new
    event.save(edit)
    change_results(edit, ids, lambda result: result._replace(event=new))


def put_in(author: User | None, matches: MatchQuerySet, name: str, round_: int | None) -> Edit:
    """With no round given, a result that is in the event already keeps its own."""
    known = Events()

    def entered(result: Result) -> Result:
        event = known.spelling(name, result.game)
        own_round = result.round if result.event == event else None
        return result._replace(event=event, round=round_ or own_round)

    with editing(author, Action.CHANGE) as edit:
        change_results(edit, matches.values_list("id", flat=True), entered)
    return edit


def take_out(author: User | None, matches: MatchQuerySet) -> Edit:
    with editing(author, Action.CHANGE) as edit:
        _take_out(edit, matches)
    return edit


def _take_out(edit: Edit, matches: MatchQuerySet) -> None:
    """The games stay on the ladder. A bye is nothing without its event, so it is deleted."""
    delete_results(edit, matches.byes().values_list("id", flat=True))
    ids = matches.values_list("id", flat=True)
    change_results(edit, ids, lambda result: result._replace(event="", round=None))
