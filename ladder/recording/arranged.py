"""The one rule for which arranged game a result is: a club night's board, or an event's fixture."""

from typing import NamedTuple

from ladder import nights
from ladder.club import plans
from ladder.club.plans import Fixture, Plan
from ladder.models.records import Result
from ladder.nights import Board, Night
from ladder.recording import places


class Seat(NamedTuple):
    night: Night
    board: Board


def open_board(result: Result) -> Seat | None:
    """Return the board that waits for this result. It takes it with no question."""
    night = nights.for_game(result.game)
    # After its end, a game on a later day is more likely a new one.
    if not (night and result.ranked) or (night.ended and result.day > night.day):
        return None
    boards = (board for board in night.open_boards if board.day <= result.day)
    return next((Seat(night, board) for board in boards if board.holds(result)), None)


def open_fixture(result: Result) -> tuple[Plan, Fixture] | None:
    """Return the game that these players have yet to play, in the result's event if it has one."""
    for plan in plans.load_all():
        is_fitting = plan.game == result.game and result.event in ("", plan.name)
        if is_fitting and (fixture := plan.unplayed_between(result.players)):
            return plan, fixture
    return None


def as_paired(result: Result) -> Result:
    """Give a postponed game of an event its round, and its colours unless it has its own."""
    if not result.event or result.round or not (found := open_fixture(result)):
        return result
    _plan, fixture = found
    white = ("a" if result.player_a == fixture.a else "b") if fixture.has_colours else ""
    return result._replace(round=fixture.round, white=result.white or white)


def on_board(result: Result, board: Board) -> Result:
    """Give the result the board's day and place, and its terms unless it has its own."""
    moment = result.played_at if result.day == board.day else places.moment_on(board.day)
    result = result._replace(played_at=moment, place=board.place)
    if (plan := plans.by_id(board.plan_id)) and result.event in ("", plan.name):
        result = result._replace(event=plan.name, round=result.round or board.event_round)
    # The stones were counted for this size, whatever size a form last suggested.
    if result.handicap is None:
        result = result._replace(board_size=board.board_size or result.board_size)
    if result.walkover or not board.has_colours:
        return result
    return result._replace(
        white=result.white or ("a" if result.player_a in board.a else "b"),
        handicap=(board.stones or None) if result.handicap is None else result.handicap,
    )
