"""Drafting, changing and publishing a cycle. Each call is one edit, which can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain, count, zip_longest

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder import clock
from ladder.club import club_settings, cycles, events
from ladder.club.cycles import Cycle
from ladder.club.event_list import Events
from ladder.club.events import Event, EventKind
from ladder.loading import rosters
from ladder.models import everyone
from ladder.recording.editing import editing
from ladder.recording.events import changing
from ladder.recording.refusals import OutOfDate, Refused
from ladder.text.dates import written
from ladder.text.names import MAX_NAME
from ladder.trail.models import Action, Edit
from ratings import boxes

_A_DAY = timedelta(days=1)
# For a comma, a month and a year.
_ROOM_FOR_A_DATE = 20


def name_for(league: str, game: str, starts_on: date, own_id: int = 0) -> str:
    """Name a cycle by its league and month, and number it if that is taken."""
    with override(club_settings.current().language):
        league = league[: MAX_NAME - _ROOM_FOR_A_DATE] or _("Box league")
        name = f"{league}, {written(starts_on, 'short month')}"
    known, drafted = Events(), {draft.name for draft in events.drafts() if draft.id != own_id}
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(name for name in names if name not in drafted and not known.called(name, game))


def draft_next(author: User | None, cycle: Cycle) -> Event:
    """It takes the place of an earlier draft."""
    event, earlier = cycle.event, cycle.successor
    if earlier and not earlier.is_draft:
        raise OutOfDate
    table, retired = cycle.table(rosters.roster()), everyone.retired()
    drawn = ([one for one in box if one not in retired] for box in boxes.next_cycle(table))
    starts_on, ends_on = _days_after(cycles.first_day(event), event.ends_on or event.last_day)
    draft = Event(
        name_for(cycles.league_of(event), event.game, starts_on),
        event.game,
        kind=EventKind.BOXES,
        boxes=[box for box in drawn if box],
        starts_on=starts_on,
        ends_on=ends_on,
        sets_to_win=cycle.sets_to_win,
        points=event.points,
        follows=event.id,
        drafted_moves=list(table.moves.items()),
    )
    if earlier:
        draft = _with_edits_of(earlier, draft)
    with editing(author, Action.ADD) as edit:
        draft.save(edit)
    return draft


def _with_edits_of(earlier: Event, fresh: Event) -> Event:
    """Keep the earlier draft's joiners, leavers, dates and points."""
    kept, known = set(chain(*earlier.boxes)), set(chain(*fresh.boxes))
    drawn = [
        [*(one for one in own if one in kept), *(one for one in edited if one not in known)]
        for own, edited in zip_longest(fresh.boxes, earlier.boxes, fillvalue=list[int]())
    ]
    return replace(earlier, boxes=[box for box in drawn if box], drafted_moves=fresh.drafted_moves)


def _days_after(first: date, last: date) -> tuple[date, date]:
    """Whole months are followed by as many, and any other cycle by one as long."""
    start = last + _A_DAY
    end = start + (last - first)
    if first.day == start.day == 1:
        months = (start.year - first.year) * 12 + start.month - first.month
        years, month = divmod(start.month - 1 + months, 12)
        end = date(start.year + years, month + 1, 1) - _A_DAY
    today = clock.today()
    return (start, end) if end >= today else (today, today + (last - first))


def publish(author: User | None, draft: Event) -> None:
    """The cycle before it ends."""
    if not draft.is_draft:
        raise OutOfDate
    draft.boxes = [box for box in draft.boxes if box]
    if not draft.boxes or min(map(len, draft.boxes)) < 2:
        raise Refused(_("Each box needs at least two players."))
    if other := Events().called(draft.name, draft.game):
        raise Refused(_("There is an event called %(name)s already.") % {"name": other.name})
    with changing(author, draft, Action.ARRANGE) as edit:
        draft.entrants = list(chain(*draft.boxes))
        if before := events.by_id(draft.follows):
            before.is_finished = True
            before.save(edit)


@contextmanager
def _changing(author: User | None, cycle: Cycle) -> Iterator[Edit]:
    """A cycle that arrived as results alone is run here from then on."""
    event, is_draft = cycle.event, cycle.event.is_draft
    with changing(author, event) as edit:
        event.boxes = cycle.boxes
        yield edit
        event.boxes = [box for box in event.boxes if box]
        if not is_draft:
            event.entrants = list(dict.fromkeys(chain(event.entrants, *event.boxes)))


def set_days(author: User | None, cycle: Cycle, starts_on: date, ends_on: date) -> None:
    event = cycle.event
    with _changing(author, cycle):
        if event.is_draft:
            event.name = name_for(cycles.league_of(event), event.game, starts_on, event.id)
        event.starts_on, event.ends_on = starts_on, ends_on


def place(author: User | None, cycle: Cycle, player: int, number: int) -> None:
    """Put a player at the foot of a box, or at its head if they come from above. It may be new."""
    event = cycle.event
    with _changing(author, cycle):
        is_from_above = any(player in box for box in event.boxes[: number - 1])
        drawn = [*event.boxes, []]
        if player not in drawn[number - 1]:
            drawn = [[other for other in box if other != player] for box in drawn]
            drawn[number - 1].insert(0 if is_from_above else len(drawn[number - 1]), player)
        event.boxes = drawn
        event.withdrawn = [other for other in event.withdrawn if other != player]


def remove(author: User | None, cycle: Cycle, player: int, *, matches_stand: bool) -> None:
    """Their games stay rated, whether or not they stand in the box."""
    event = cycle.event
    has_played = player in cycle.with_a_result
    with _changing(author, cycle):
        if not (has_played and matches_stand):
            event.boxes = [[other for other in box if other != player] for box in event.boxes]
        if has_played:
            event.withdrawn = list(dict.fromkeys([*event.withdrawn, player]))
        else:
            event.entrants = [other for other in event.entrants if other != player]
