"""Putting players on boards, and moving them. A board with a result is never touched."""

from collections.abc import Collection, Container, Sequence
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.models import Match, records
from ladder.models.time_fields import place_by_time
from ladder.nights import Board, Night
from ladder.recording import places
from ladder.recording.refusals import Refused
from ladder.tonight.form_guide import FormGuide
from ratings import pairing

MOST_PRESENT = 200
# After so many seconds with no pairing, people have been home to bed.
_A_BREAK = 5 * 60 * 60


class OnlyRematches(Exception):
    """The free players have all met tonight, and others will soon be free."""


def pair_next_round(night: Night, *, with_rematches: bool = False) -> None:
    """Pair everyone who is free, while any others play on."""
    guide = FormGuide(night)
    games = _games(night, guide, night.free)
    if not games:
        raise Refused(_("There are too few free players, or no free table."))
    if night.open_boards and not with_rematches and not (games := _without_rematches(night, games)):
        raise OnlyRematches
    night.left_out.append([])
    seat(night, guide, games)


def set_present(night: Night, arrived: Sequence[int], left: Collection[int]) -> None:
    night.present = [
        player for player in dict.fromkeys([*night.present, *arrived]) if player not in left
    ]
    if len(night.present) > MOST_PRESENT:
        raise Refused(_("A night can have %(most)s players at most.") % {"most": MOST_PRESENT})


def seat_the_waiting(night: Night, kept_back: Container[int]) -> None:
    """Add games to this round, for those who have had none in it."""
    waiting = [player for player in night.waiting if player not in kept_back]
    if night.round:
        guide = FormGuide(night)
        seat(night, guide, _without_rematches(night, _games(night, guide, waiting)))


def unpair(night: Night, boards: Collection[Board]) -> None:
    night.boards = [board for board in night.boards if board not in boards]
    last_round = max((board.round for board in night.boards), default=0)
    if last_round < night.round:
        del night.left_out[last_round:]
    else:
        _note_the_waiting(night)


def swap(night: Night, one: int, other: int) -> None:
    """Exchange two players' seats. Either may be waiting. On one board, that swaps the colours."""
    # An undo can leave a player with an earlier board open too, and that one stays as it was.
    latest = {player: board for board in night.open_boards for player in board.players}
    boards = [board for board in night.open_boards if board in (latest.get(one), latest.get(other))]
    if not boards or not {one, other} <= set(night.present):
        raise Refused(_("Choose two players, one of whom has a game to play."))
    exchanged = {one: other, other: one}
    guide, free_places = FormGuide(night), count(_next_place(night))
    for board in boards:
        same_players = {one, other} <= set(board.players)
        board.a, board.b = (
            [exchanged.get(player, player) for player in side] for side in (board.a, board.b)
        )
        if not same_players:
            # It is another game now, which follows whatever its new player has played.
            board.after_id, board.day, board.place = (
                Match.with_byes.newest_id(),
                night.day,
                next(free_places),
            )
            _set_colours(board, night, guide)
    _note_the_waiting(night)


def set_stones(night: Night, board: Board, stones: int) -> None:
    """Stones go to Black, so on a board that was even the stronger player takes White."""
    guide = FormGuide(night)
    if stones and not board.stones and guide.rating(board.b[0]) > guide.rating(board.a[0]):
        board.a, board.b = board.b, board.a
    board.stones, board.has_colours = stones, True


def _games(night: Night, guide: FormGuide, players: Sequence[int]) -> list[pairing.Game]:
    """Pair as many of these players as there are tables for."""
    busy = {board.table for board in night.open_boards}
    tables = max(night.tables - len(busy), 0) if night.tables else len(players)
    entries, (opponents, partners) = list(map(guide.entry, players)), guide.meetings()
    if night.doubles:
        return pairing.doubles(entries, opponents, partners, tables)
    return pairing.singles(entries, opponents, tables)


def _without_rematches(night: Night, games: list[pairing.Game]) -> list[pairing.Game]:
    met = {board.lineup for board in night.boards}
    return [game for game in games if records.pairing(*game, 1)[:2] not in met]


def _next_place(night: Night) -> int:
    given = (board.place for board in night.boards if board.place)
    return 1 + max(place_by_time(clock.now()), places.last_place(night.day), *given)


def seat(
    night: Night,
    guide: FormGuide,
    games: Sequence[pairing.Game],
    event_id: int = 0,
    event_round: int = 0,
) -> list[Board]:
    """Add boards to the night's last round, or else an event's games, with White first."""
    now = timezone.now().timestamp()
    if now - night.paired_at > _A_BREAK:
        night.day = clock.today()
    night.paired_at = now
    busy = {board.table for board in night.open_boards}
    if not (night.tables or event_id):
        # With no limit, the numbers only tell one round's boards apart.
        busy |= {board.table for board in night.boards if board.round == night.round}
    free_tables = (table for table in count(1) if table not in busy)
    ids = count(max((board.id for board in night.boards), default=0) + 1)
    after_id, free_places = Match.with_byes.newest_id(), count(_next_place(night))
    boards = []
    for a, b in games:
        board = Board(
            next(ids),
            0 if event_id else night.round,
            next(free_tables),
            [*a],
            [*b],
            after_id,
            night.day,
        )
        board.place, board.board_size = next(free_places), night.board_size
        board.event_id, board.event_round = event_id, event_round
        _set_colours(board, night, guide)
        boards.append(board)
    night.boards += boards
    _note_the_waiting(night)
    return boards


def _note_the_waiting(night: Night) -> None:
    # An event's games can have boards before the first ordinary round.
    if night.round:
        night.left_out[-1] = night.waiting


def _set_colours(board: Board, night: Night, guide: FormGuide) -> None:
    """Put whoever takes White on side A."""
    if night.doubles:
        return
    (white,), (black,), board.stones = board.a, board.b, 0
    if night.stones:
        white, board.stones = guide.handicap(white, black, board.board_size)
    if night.colours and not (board.stones or board.event_id):
        white = pairing.takes_white(*map(guide.entry, board.players)).id
    board.has_colours = night.colours or bool(board.stones)
    if board.has_colours and white in board.b:
        board.a, board.b = board.b, board.a
