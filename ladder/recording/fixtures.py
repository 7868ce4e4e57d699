"""Arranging an event's games and byes. Each call is one edit, which can be undone."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder import clock
from ladder.club.events import Event, EventKind, Fixture
from ladder.club.rounds import Rounds
from ladder.models import MatchQuerySet, sources
from ladder.models.records import Result
from ladder.recording.editing import add_result, change_results, delete_results, editing
from ladder.recording.events import changing
from ladder.recording.refusals import OutOfDate, Refused
from ladder.trail.models import Action, Edit


class PairedRound(NamedTuple):
    # Where the event stood when it was paired.
    basis: Rounds
    # Every entrant, by pairing number.
    seeded: list[int]
    fixtures: Sequence[Fixture]
    bye: int | None


def add_round(author: User | None, event: Event, paired: PairedRound) -> None:
    """The round was paired outside the write lock, so the event may have changed since."""
    rounds, basis = Rounds.of(event), paired.basis
    if (rounds.results, rounds.playing, rounds.has_next) != (
        basis.results,
        basis.playing,
        basis.has_next,
    ):
        raise OutOfDate
    with changing(author, event, Action.ARRANGE) as edit:
        event.kind = event.kind or EventKind.SWISS
        event.entrants = paired.seeded
        event.fixtures = [*event.fixtures, *paired.fixtures]
        if paired.bye:
            _add_bye(edit, event, paired.fixtures[0].round, paired.bye, 1, sources.BOARD)


def take_back_round(author: User | None, event: Event, round_: int) -> None:
    """The pairing's own bye goes with it. One that was booked stays."""
    rounds = Rounds.of(event)
    if round_ != rounds.last:
        raise OutOfDate
    if not rounds.can_take_back:
        raise Refused(_("Round %(round)s has a result, so it stays.") % {"round": round_})
    with changing(author, event, Action.WITHDRAW) as edit:
        event.fixtures = [fixture for fixture in event.fixtures if fixture.round != round_]
        delete_results(edit, _pairing_byes(event, round_).values_list("id", flat=True))


def pair_by_hand(author: User | None, event: Event, fixture: Fixture, seeded: list[int]) -> None:
    """Add a game to the last round or the next. It takes the place of either player's bye."""
    rounds = Rounds.of(event)
    if len(fixture.players) < 2 or not fixture.players <= {*rounds.without_a_game(fixture.round)}:
        message = _("Choose two players who have no game in round %(round)s.")
        raise Refused(message % {"round": fixture.round})
    with changing(author, event, Action.ARRANGE) as edit:
        event.entrants, event.has_own_pairings = seeded, True
        event.fixtures = [*event.fixtures, fixture]
        delete_results(edit, _byes_of(event, fixture.round, fixture.players))


def swap(author: User | None, event: Event, one: int, other: int) -> None:
    """Exchange two players in the last round. A bye that the pairing gave passes on too."""
    rounds, exchanged = Rounds.of(event), {one: other, other: one}
    round_ = rounds.last
    due = [fixture for fixture in rounds.open_fixtures if fixture.round == round_]
    old = [fixture for fixture in due if fixture.players & exchanged.keys()]
    joining = exchanged.keys() - {player for fixture in old for player in fixture.players}
    if not old or not joining <= {*rounds.without_a_game(round_)}:
        raise Refused(_("Both must be in this round of the event, with a game still to play."))
    new = {
        fixture: fixture._replace(
            a=exchanged.get(fixture.a, fixture.a), b=exchanged.get(fixture.b, fixture.b)
        )
        for fixture in old
    }
    met = rounds.met - {fixture.players for fixture in old}
    if any(fixture.players in met for fixture in new.values()):
        raise Refused(_("That would pair two players for a second time in this event."))
    with changing(author, event, Action.ARRANGE) as edit:
        event.has_own_pairings = True
        event.fixtures = [new.get(fixture, fixture) for fixture in event.fixtures]
        for player in joining:
            had_the_bye = _pairing_byes(event, round_).filter(player_a=player).exists()
            delete_results(edit, _byes_of(event, round_, [player]))
            if had_the_bye:
                _add_bye(edit, event, round_, exchanged[player], 1, sources.BOARD)


def call_off(author: User | None, event: Event, fixture: Fixture) -> None:
    with changing(author, event, Action.WITHDRAW) as edit:
        event.fixtures = [other for other in event.fixtures if other != fixture]
        # A round that is left with no game was never paired.
        if Rounds.of(event).last < fixture.round:
            delete_results(edit, _pairing_byes(event, fixture.round).values_list("id", flat=True))


def set_bye(author: User, event: Event, round_: int, player: int, points: float) -> None:
    """Book a bye, or change what one is worth."""
    held = _byes_of(event, round_, [player])
    if player not in Rounds.of(event).without_a_game(round_):
        raise Refused(_("They have a game in round %(round)s.") % {"round": round_})
    if held:
        with editing(author, Action.CHANGE) as edit:
            change_results(edit, held, lambda bye: bye._replace(result=points))
    else:
        with editing(author, Action.ADD) as edit:
            _add_bye(edit, event, round_, player, points, sources.of_account(author))


def remove_bye(author: User, result_id: int) -> None:
    with editing(author, Action.WITHDRAW) as edit:
        delete_results(edit, [result_id])


def _add_bye(
    edit: Edit, event: Event, round_: int, player: int, points: float, source: str
) -> None:
    bye = Result(clock.now(), player, None, points, event.game, event=event.name, round=round_)
    add_result(edit, bye, source)


def _pairing_byes(event: Event, round_: int) -> MatchQuerySet:
    return event.matches().byes().filter(round=round_, entered_by=sources.BOARD)


def _byes_of(event: Event, round_: int, players: Collection[int]) -> list[int]:
    held = event.matches().byes().filter(round=round_, player_a__in=players)
    return list(held.values_list("id", flat=True))
