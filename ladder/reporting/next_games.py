"""A player's board tonight and their fixtures, which Me offers for a result in one tap."""

from typing import NamedTuple

from ladder import nights
from ladder.club import rounds
from ladder.loading.ladders import Ladder
from ladder.nights import Board, Night
from ladder.web.fixture_choice import key_of
from ratings.results import Entrant, Roster


class NextGame(NamedTuple):
    game: str
    opponents: list[Entrant]
    partners: list[Entrant]
    # "white", "black" or "".
    colour: str
    board: Board | None = None
    event: str = ""
    round: int = 0
    # What ticks its fixture on the report's form.
    fixture_key: str = ""

    @property
    def has_draws(self) -> bool:
        return "draw" in Ladder(self.game, doubles=False).sport.shows


def of(player: int, roster: Roster) -> list[NextGame]:
    """Those that have a board come first, and then the latest round's."""
    on = [night for night in nights.load_all() if night.is_on]
    games = [
        _on_board(player, night, board, roster)
        for night in on
        for board in night.open_boards
        if player in board.players and not board.event_id
    ]
    for event, fixture in rounds.open_fixtures():
        if player in fixture.players:
            (opponent,) = fixture.players - {player}
            colour = _colour(player == fixture.a) if fixture.has_colours else ""
            game = NextGame(event.game, [roster[opponent]], [], colour)
            for night in on:
                if board := night.board_of(event, fixture):
                    game = _on_board(player, night, board, roster)
            key = key_of(event, fixture)
            games.append(game._replace(event=event.name, round=fixture.round, fixture_key=key))
    return sorted(games, key=lambda game: (not game.board, -game.round))


def _on_board(player: int, night: Night, board: Board, roster: Roster) -> NextGame:
    own, other = (board.a, board.b) if player in board.a else (board.b, board.a)
    opponents = [roster[opponent] for opponent in other]
    partners = [roster[partner] for partner in own if partner != player]
    colour = _colour(player in board.a) if board.has_colours else ""
    return NextGame(night.game, opponents, partners, colour, board)


def _colour(is_first: bool) -> str:
    return "white" if is_first else "black"
