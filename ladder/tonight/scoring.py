"""The results of a night's boards, and what they add up to."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.club import plans
from ladder.club.events import Event
from ladder.loading.ladder_data import LadderData
from ladder.models import Match, Player, sources
from ladder.models.records import Result
from ladder.recording import editing, entries, places, same_game, submitting
from ladder.recording.editing import Api
from ladder.recording.refusals import Refused
from ladder.recording.results import Submission
from ladder.recording.submitting import SameGameAnswer, Submitter
from ladder.storage.transactions import write_transaction
from ladder.tonight import night as nights
from ladder.tonight.night import Board, Night
from ladder.trail.models import Action
from ratings.results import Entrant, Record


class Gain(NamedTuple):
    player: Entrant
    record: Record
    change: float


def enter(
    author: User,
    night: Night,
    board: Board,
    score: float,
    answer: SameGameAnswer,
    *,
    walkover: bool,
) -> None:
    """Save side A's score, unless the board has a result already. It may raise `Unanswered`."""
    moment = places.moment_on(board.day)
    result = Result.between(board.a, board.b, moment, score, game=night.game, walkover=walkover)
    if board.result_id:
        if "outcome" in same_game.differences(_stored(board), result):
            raise Refused(_("This board has another result already, so yours was not saved."))
        return
    result, submitter = _on_board(result, board), Submitter(author, [sources.BOARD])
    found = same_game.candidates(result, submitter.sources, excluding=night.result_ids)
    taken = same_game.taken_unasked(result, found)
    # One from before the pairing is more likely an earlier game, so that is asked about.
    if taken and taken > board.after_id:
        submission = submitting.confirm(submitter, result, taken)
    else:
        submission = submitting.settle(submitter, result, found, answer)
    entries.note_latest(author, submission)
    board.result_id = submission.result_id


def correct(author: User, board: Board, score: float) -> Submission | None:
    """Give the board's result another outcome. It keeps its place, and all else."""
    stored = _stored(board)
    own_score = score if stored.player_a in board.a else 1 - score
    wanted = same_game.with_outcome(stored, own_score)
    if wanted == stored or not board.result_id:
        return None
    return submitting.overrule(Submitter(author, [sources.BOARD]), wanted, board.result_id)


def may_be_undone(result: Result) -> bool:
    return result.entered_by == sources.BOARD and not result.corrected_at


def undo(author: User, board: Board) -> None:
    if not (board.result_id and may_be_undone(_stored(board))):
        raise Refused(_("This result was entered or corrected elsewhere. An admin can delete it."))
    with editing.editing(author, Action.WITHDRAW) as edit:
        editing.delete_results(edit, [board.result_id])


def _stored(board: Board) -> Result:
    return Result.of(Match.objects.get(pk=board.result_id or 0))


def submit_result(
    author: Player | User | Api, result: Result, answer: SameGameAnswer, form_token: str
) -> Submission:
    """Take a person's word of a game. If it is on a board, it is that board's result."""
    with write_transaction():
        night = nights.for_game(result.game)
        # After its end, a game on a later day is more likely a new one.
        is_tonights = night and result.ranked and not (night.ended and result.day > night.day)
        boards = night.open_boards if night and is_tonights else []
        board = next(
            (board for board in boards if board.holds(result) and board.day <= result.day), None
        )
        result = _as_paired(_on_board(result, board) if board else result)
        submission = submitting.submit_result(author, result, answer, form_token)
        if night and board and submission.is_new:
            board.result_id = submission.result_id
            night.save()
    return submission


def _as_paired(result: Result) -> Result:
    """Give a postponed game of an event its round, and its colours unless it has its own."""
    if not result.event or result.round:
        return result
    plan = plans.of(Event(result.event, result.game, result.doubles))
    if not (fixture := plan.unplayed_between(result.players) if plan else None):
        return result
    white = ("a" if result.player_a == fixture.a else "b") if fixture.has_colours else ""
    return result._replace(round=fixture.round, white=result.white or white)


def _on_board(result: Result, board: Board) -> Result:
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


def gains(night: Night) -> list[Gain]:
    """Return what each player has won or lost tonight, the greatest gain first."""
    ids = night.result_ids
    if not ids:
        return []
    replay = LadderData.up_to_date(night.ladder).replay
    history = replay.results
    scores, changes = defaultdict[int, list[float]](list), defaultdict[int, float](float)
    for position in range(
        history.count_before(min(board.day for board in night.boards)), len(history)
    ):
        if history.ids[position] in ids:
            for player in chain(*history.sides(position)):
                scores[player] += history.scores_of(player, [position])
                changes[player] += replay.move(player, position).change or 0
    found = [
        Gain(replay.roster[player], Record.of(scores[player]), changes[player]) for player in scores
    ]
    return sorted(found, key=lambda gain: (-gain.change, gain.player.alphabetical))
