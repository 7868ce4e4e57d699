"""The results of a night's boards, and what they add up to."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from ladder.models import Match, sources
from ladder.models.records import Result, results_in
from ladder.recording import entries, places, same_game, telling
from ladder.recording.refusals import Refused
from ladder.recording.telling import Answer, Teller
from ladder.recording.undoing import edits
from ladder.tonight import night as nights
from ladder.tonight.night import Board, Night
from ladder.trail.models import Edit
from ratings.results import Entrant, Record


class Gain(NamedTuple):
    player: Entrant
    record: Record
    change: float


def enter(
    author: User, night: Night, board: Board, score: float, answer: Answer, *, walkover: bool
) -> None:
    """Save side A's score, unless the board has a result already. It may raise `Unanswered`."""
    moment = places.moment_on(night.day)
    result = Result.between(board.a, board.b, moment, score, game=night.game, walkover=walkover)
    if board.result_id:
        stored = Result.of(Match.objects.get(pk=board.result_id))
        if "outcome" in same_game.differences(stored, result):
            raise Refused(_("This board has another result already, so yours was not saved."))
        return
    result = places.last_in_its_day(_with_terms(result, night, board))
    teller = Teller(author, [sources.BOARD])
    found = same_game.candidates(result, teller.sources, excluding=night.result_ids)
    taken = same_game.taken_unasked(result, found)
    # One from before the pairing is more likely an earlier game, so that is asked about.
    if taken and taken > board.after_id:
        told = telling.confirm(teller, result, taken)
    else:
        told = telling.settle(teller, result, found, answer)
    entries.note_latest(author, told)
    board.result_id, board.edit_id = told.result_id, told.edit.pk if told.is_new else None


def undo(author: User, board: Board, result_id: int) -> None:
    """Take back the result that was shown on this board, if it is still there."""
    if board.result_id != result_id:
        return
    if not board.edit_id:
        raise Refused(_("This result was not entered here. An admin can correct it."))
    edits.undo(author, Edit.objects.get(pk=board.edit_id))
    board.result_id = board.edit_id = None


def as_paired(result: Result) -> Result:
    """Give a player's report the colours and stones of its board, if it has one tonight."""
    night = nights.for_game(result.game)
    if not night or night.ended or not result.ranked or result.day < night.day:
        return result
    boards = (board for board in night.open_boards if board.holds(result))
    return next((_with_terms(result, night, board) for board in boards), result)


def _with_terms(result: Result, night: Night, board: Board) -> Result:
    """Add the board's terms, where the result has none of its own."""
    result = result._replace(board_size=result.board_size or night.board_size)
    if result.walkover or not board.has_colours:
        return result
    white = "a" if result.player_a in board.a else "b"
    return result._replace(
        white=result.white or white,
        handicap=(board.stones or None) if result.handicap is None else result.handicap,
    )


def stored_results(night: Night) -> dict[int, Result]:
    return dict(results_in(Match.objects.filter(id__in=night.result_ids)))


def gains(night: Night) -> list[Gain]:
    """Return what each player has won or lost tonight, the greatest gain first."""
    ids = night.result_ids
    if not ids:
        return []
    replay = night.ladder.up_to_date().replay
    history = replay.results
    scores, changes = defaultdict[int, list[float]](list), defaultdict[int, float](float)
    for position in range(history.count_before(night.day), len(history)):
        if history.ids[position] in ids:
            for player in chain(*history.sides(position)):
                scores[player] += history.scores_of(player, [position])
                changes[player] += replay.move(player, position).change or 0
    found = [Gain(replay.roster[one], Record.of(scores[one]), changes[one]) for one in scores]
    return sorted(found, key=lambda gain: (-gain.change, gain.player.alphabetical))
