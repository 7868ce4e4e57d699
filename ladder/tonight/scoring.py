"""The results of a night's boards, and what they add up to."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.loading.ladder_data import LadderData
from ladder.models import Match, sources
from ladder.models.records import Result
from ladder.nights import Board, Night
from ladder.recording import editing, entries, places, same_game, submitting
from ladder.recording.arranged import Seat
from ladder.recording.questions import SameGameAnswer
from ladder.recording.refusals import Refused
from ladder.recording.results import Submission
from ladder.recording.submitters import Submitter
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
    event: str = "",
) -> None:
    """Save side A's score, unless the board has a result already. It may raise `Unanswered`."""
    moment = places.moment_on(board.day)
    result = Result.between(board.a, board.b, moment, score, game=night.game, walkover=walkover)
    if board.result_id:
        if "outcome" in same_game.disagreements(_stored(board), result):
            raise Refused(_("This board has another result already, so yours was not saved."))
        return
    submission = submitting.submit_from_board(
        author, result._replace(event=event), answer, Seat(night, board)
    )
    entries.note_latest(author, submission)


def correct(author: User, board: Board, score: float) -> Submission | None:
    """Give the board's result another outcome. It keeps its place, and all else."""
    stored = _stored(board)
    own_score = score if stored.player_a in board.a else 1 - score
    wanted = stored.with_outcome(own_score)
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
