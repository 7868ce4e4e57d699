"""The one rule for which arranged game a result is: a club night's board, or an event's fixture."""

from typing import NamedTuple

from ladder import nights
from ladder.club import cycles, events, progress
from ladder.club.cycles import Cycle
from ladder.club.events import Event, Fixture
from ladder.models.records import Result
from ladder.nights import Board, Night
from ladder.recording import places


class Seat(NamedTuple):
    night: Night
    board: Board


def open_board(result: Result) -> Seat | None:
    """Return the board that waits for this result. An event's takes only a result of that event."""
    seat = _seat_of(result)
    return seat if seat and _event_of(seat.board) in ("", result.event) else None


def in_its_boards_event(result: Result) -> Result:
    """For a sender who was not asked: a game on an event's board is in that event."""
    seat = None if result.event else _seat_of(result)
    return result._replace(event=_event_of(seat.board)) if seat else result


def _seat_of(result: Result) -> Seat | None:
    night = nights.for_game(result.game)
    # After its end, a game on a later day is more likely a new one.
    if not (night and result.ranked) or (night.ended and result.day > night.day):
        return None
    boards = (board for board in night.open_boards if board.day <= result.day)
    return next((Seat(night, board) for board in boards if board.holds(result)), None)


def _event_of(board: Board) -> str:
    event = events.by_id(board.event_id) if board.event_id else None
    return event.name if event else ""


def open_fixtures(result: Result) -> list[tuple[Event, Fixture]]:
    """Return the games that these players have yet to play, in the result's event if it has one."""
    due = _of(result, progress.open_fixtures())
    # A match that is reported late belongs to the cycle in which it was played.
    late = late_fixtures(result, [one for one in cycles.replaced() if one.has_day(result.day)])
    leagues = {cycles.league_key(event) for event, _game in late}
    return late + [(event, game) for event, game in due if cycles.league_key(event) not in leagues]


def late_fixtures(result: Result, ended: list[Event]) -> list[tuple[Event, Fixture]]:
    """Return the matches that these players never reported in these cycles."""
    own = (cycle for cycle in progress.of_each(ended) if isinstance(cycle, Cycle))
    return _of(result, [(cycle.event, game) for cycle in own for game in cycle.unplayed])


def _of(result: Result, games: list[tuple[Event, Fixture]]) -> list[tuple[Event, Fixture]]:
    return [
        (event, fixture)
        for event, fixture in games
        if event.game == result.game and result.event in ("", event.name)
        if fixture.players == {*result.players} and result.round in (None, fixture.round)
    ]


def as_paired(result: Result) -> Result:
    """Give an event's game its fixture's round, and its colours unless it has its own."""
    if not (result.event and (due := open_fixtures(result))):
        return result
    _event, fixture = due[0]
    white = ("a" if result.player_a == fixture.a else "b") if fixture.has_colours else ""
    return result._replace(round=fixture.round or None, white=result.white or white)


def on_board(result: Result, board: Board) -> Result:
    """Give the result the board's day and place, and its terms unless it has its own."""
    moment = result.played_at if result.day == board.day else places.moment_on(board.day)
    result = result._replace(played_at=moment, place=board.place)
    if event := _event_of(board):
        result = result._replace(event=event, round=result.round or board.event_round)
    # The stones were counted for this size, whatever size a form last suggested.
    if result.handicap is None:
        result = result._replace(board_size=board.board_size or result.board_size)
    if not board.has_colours:
        return result
    # A walkover keeps them too, since it may be corrected to a game that was played.
    return result._replace(
        white=result.white or ("a" if result.player_a in board.a else "b"),
        handicap=(board.stones or None) if result.handicap is None else result.handicap,
    )
