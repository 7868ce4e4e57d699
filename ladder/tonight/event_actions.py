"""What an organiser's taps do to the events that a night seats."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ladder.admin.common import author
from ladder.club import events, progress
from ladder.club.events import Event, Fixture
from ladder.club.rounds import Rounds
from ladder.events import pairing
from ladder.nights import Board, Night
from ladder.recording import fixtures
from ladder.recording.fixtures import PairedRound
from ladder.recording.refusals import OutOfDate, Refused
from ladder.templatetags.formatting import event_round
from ladder.tonight import seating
from ladder.tonight.asking import answer_to, names_of
from ladder.tonight.form_guide import FormGuide
from ladder.tonight.shown_events import ShownEvent, shown_events


class NextRound(NamedTuple):
    draft: pairing.Draft
    # Those who were not ticked, and are here after all.
    arrived: list[int]


def _event(request: HttpRequest, night: Night) -> Event:
    for event in events.running():
        if (str(event.id), event.ladder_key) == (request.POST.get("event"), night.ladder.key):
            return event
    raise OutOfDate


def next_round(request: HttpRequest, night: Night) -> NextRound:
    """Ask whatever must be known before the event's next round is paired. It only reads."""
    rounds = progress.of(_event(request, night))
    if not isinstance(rounds, Rounds):
        raise OutOfDate
    if request.POST["pair_round"] != str(rounds.next) or not rounds.has_next:
        raise OutOfDate
    if count := sum(board.event_id == rounds.event.id for board in night.open_boards):
        question = ngettext(
            "%(count)s board has no result yet.", "%(count)s boards have no result yet.", count
        )
        anyway = _("Pair round %(number)s all the same") % {"number": rounds.next}
        answer_to(request, question % {"count": count}, {"anyway": anyway})
    missing = [player for player in rounds.to_pair(rounds.next) if player not in night.present]
    answer = _what_of(request, missing) if missing else ""
    draft = pairing.draft(
        rounds, rounds.next, missing if answer == "without" else [], night.colours
    )
    return NextRound(draft, missing if answer == "here" else [])


def _what_of(request: HttpRequest, missing: list[int]) -> str:
    question = _("Not ticked as here: %(names)s") % {"names": names_of(missing)}
    answers = {
        "without": _("Leave them out of this round"),
        "later": _("Pair them, to play another day"),
        "here": _("They are here: pair them"),
    }
    # An answer holds only for the names that were shown.
    about = " ".join(map(str, missing))
    labels = {f"{answer} {about}": label for answer, label in answers.items()}
    return answer_to(request, question, labels).partition(" ")[0]


def add_round(request: HttpRequest, night: Night, paired: PairedRound, arrived: list[int]) -> None:
    event = _event(request, night)
    fixtures.add_round(author(request), event, paired)
    seating.set_present(night, arrived, ())
    _seat_those_here(night, event, paired.fixtures)


def act(request: HttpRequest, night: Night) -> None:
    sent, event = request.POST, _event(request, night)
    shown = next((shown for shown in shown_events(night) if shown.event.id == event.id), None)
    if not shown:
        raise OutOfDate
    if isinstance(shown, ShownEvent) and "take_back" in sent:
        if sent["take_back"] != str(shown.rounds.last):
            raise OutOfDate
        fixtures.take_back_round(author(request), event, shown.rounds.last)
    elif "seat" in sent:
        _seat_those_here(night, event, [game.fixture for game in shown.ready])
    elif (
        isinstance(shown, ShownEvent)
        and (extra := shown.extra_game)
        and sent.get("add") == extra.fixture.key
    ):
        fixtures.pair_by_hand(author(request), event, extra.fixture, shown.rounds.entrants)
        _seat(night, event, [extra.fixture])
    else:
        due = next((game for game in shown.unseated if game.fixture.key == sent.get("play")), None)
        if not due:
            raise Refused(_("That game has been played or called off."))
        if any(due.fixture.players.intersection(board.players) for board in night.open_boards):
            raise Refused(_("One of the two is still on another board."))
        # This ticks nobody, since it may be for a walkover.
        _seat(night, event, [due.fixture])


def swap(request: HttpRequest, night: Night, event_id: int, one: int, other: int) -> None:
    """Exchange two players in the event, and then on its boards."""
    event, chosen = events.by_id(event_id), {one, other}
    boards = [board for board in night.open_boards if chosen.intersection(board.players)]
    last = Rounds.of(event).last if event else 0
    if not event or any(
        (board.event_id, board.event_round) != (event_id, last) for board in boards
    ):
        raise Refused(_("Both must be in this round of the event, with a game still to play."))
    fixtures.swap(author(request), event, one, other)
    seating.swap(night, one, other)


def fixture_meant(request: HttpRequest, night: Night, board: Board) -> str:
    """Ask whether an ordinary board's game is its players' fixture, and if so name its event."""
    for event, fixture in [] if board.event_id or board.result_id else progress.open_fixtures():
        if event.game == night.game and fixture.players == {*board.players}:
            question = _("Is this their game in %(event)s?") % {
                "event": event_round(event.name, fixture.round)
            }
            answers = {"fixture": _("Yes, it is"), "other": _("This is another game")}
            return event.name if answer_to(request, question, answers) == "fixture" else ""
    return ""


def awaited(night: Night) -> set[int]:
    """Return those who may yet get an event's game tonight, and so no ordinary one unasked."""
    return {player for shown in shown_events(night) for player in shown.awaited}


def _seat_those_here(night: Night, event: Event, due: Iterable[Fixture]) -> None:
    free = set(night.free)
    _seat(night, event, [fixture for fixture in due if fixture.players <= free])


def _seat(night: Night, event: Event, due: list[Fixture]) -> None:
    for round_, same_round in groupby(due, key=lambda fixture: fixture.round):
        own = list(same_round)
        games = [((fixture.a,), (fixture.b,)) for fixture in own]
        for board in seating.seat(night, FormGuide(night), games, event.id, round_):
            board.has_colours |= own[0].has_colours
