"""Putting players on boards, and moving them. A board with a result is never touched."""

from collections.abc import Collection, Sequence
from itertools import count

from django.utils.translation import gettext as _

from ladder.recording.refusals import Refused
from ladder.recording.results import newest_id
from ladder.tonight.form_guide import FormGuide
from ladder.tonight.night import Board, Night
from ratings import pairing

MOST_PRESENT = 200


def pair_next_round(night: Night) -> None:
    """Pair everyone who is free, while any others play on."""
    if not _seat(night, night.free, night.round + 1):
        raise Refused(_("There are too few free players, or no free table."))
    night.left_out.append(night.free)


def set_present(night: Night, arrived: Sequence[int], left: Collection[int]) -> None:
    """Break up a leaver's unplayed board, and pair those who are then waiting, if they can be."""
    night.present = [one for one in dict.fromkeys([*night.present, *arrived]) if one not in left]
    if len(night.present) > MOST_PRESENT:
        raise Refused(_("A night can have %(most)s players at most.") % {"most": MOST_PRESENT})
    broken = [board for board in night.open_boards if not board.has_only(night.present)]
    night.boards = [board for board in night.boards if board not in broken]
    if night.round and (arrived or broken):
        _seat(night, night.waiting, night.round)
        night.left_out[-1] = night.waiting


def swap(night: Night, one: int, other: int) -> None:
    """Exchange two players' seats. Either may be waiting. On one board, that swaps the colours."""
    # An undo can leave a player with an earlier board open too, and that one stays as it was.
    latest = {player: board for board in night.open_boards for player in board.players}
    boards = [board for board in night.open_boards if board in (latest.get(one), latest.get(other))]
    if not boards or not {one, other} <= set(night.present):
        raise Refused(_("Choose two players, one of whom has a game to play."))
    exchanged = {one: other, other: one}
    guide = FormGuide(night)
    for board in boards:
        same_players = {one, other} <= set(board.players)
        board.a, board.b = ([exchanged.get(it, it) for it in side] for side in (board.a, board.b))
        if not same_players:
            board.after_id = newest_id()
            _set_colours(board, night, guide)
    night.left_out[-1] = night.waiting


def _seat(night: Night, players: Sequence[int], round_number: int) -> bool:
    """Pair as many of these players as there are tables for. Return whether any were."""
    guide, busy = FormGuide(night), {board.table for board in night.open_boards}
    tables = max(night.tables - len(busy), 0) if night.tables else len(players)
    entries, (opponents, partners) = list(map(guide.entry, players)), guide.meetings()
    if night.doubles:
        games = pairing.doubles(entries, opponents, partners, tables)
    else:
        games = pairing.singles(entries, opponents, tables)
    if not night.tables:
        # With no limit, the numbers only tell one round's boards apart.
        busy |= {board.table for board in night.boards if board.round == round_number}
    free_tables = (table for table in count(1) if table not in busy)
    ids = count(max((board.id for board in night.boards), default=0) + 1)
    after_id = newest_id()
    for a, b in games:
        board = Board(next(ids), round_number, next(free_tables), [*a], [*b], after_id)
        _set_colours(board, night, guide)
        night.boards.append(board)
    return bool(games)


def _set_colours(board: Board, night: Night, guide: FormGuide) -> None:
    """Put whoever takes White on side A."""
    if night.doubles:
        return
    white, board.stones = guide.handicap(*board.players) if night.stones else (board.a[0], 0)
    if night.colours and not board.stones:
        white = pairing.takes_white(*map(guide.entry, board.players)).id
    board.has_colours = night.colours or bool(board.stones)
    if board.has_colours and white in board.b:
        board.a, board.b = board.b, board.a
