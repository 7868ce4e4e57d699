"""A player's board tonight and their fixtures, which Me offers for a result in one tap."""

from typing import NamedTuple

from ladder import nights
from ladder.club import progress
from ladder.club.cups import Cup
from ladder.club.cycles import Cycle
from ladder.club.event_list import Events
from ladder.club.events import Event, Fixture
from ladder.club.progress import Progress
from ladder.loading.ladders import Ladder
from ladder.nights import Board, Night
from ladder.reporting import contact
from ladder.templatetags.events import tie_in_words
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
    # How to reach the opponent of a fixture.
    contact: str = ""
    sets_to_win: int = 1
    # A cup's round, in words.
    stage: str = ""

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
    for state in progress.running():
        event = state.event
        for fixture, opponent, line in [] if isinstance(state, Cycle) else _own(player, state):
            colour = _colour(player == fixture.a) if fixture.has_colours else ""
            game = NextGame(event.game, [roster[opponent]], [], colour)
            for night in on:
                if board := night.board_of(event, fixture):
                    game = _on_board(player, night, board, roster)
            stage = tie_in_words(state, fixture) if isinstance(state, Cup) else ""
            game, key = game._replace(contact=line, stage=stage), key_of(event, fixture)
            games.append(game._replace(event=event.name, round=fixture.round, fixture_key=key))
    return sorted(games, key=lambda game: (not game.board, -game.round))


def in_boxes(player: int, roster: Roster) -> list[tuple[Event, list[NextGame]]]:
    """Return each cycle in which they have matches to play, with those."""
    found = []
    for cycle in progress.running():
        if isinstance(cycle, Cycle) and (own := _own(player, cycle)):
            (event,) = (event for event in Events().running() if event.id == cycle.event.id)
            match = NextGame(
                event.game, [], [], "", event=event.name, sets_to_win=cycle.sets_to_win
            )
            matches = [
                match._replace(
                    opponents=[roster[opponent]], fixture_key=key_of(event, fixture), contact=line
                )
                for fixture, opponent, line in own
            ]
            found.append((event, sorted(matches, key=lambda one: one.opponents[0].alphabetical)))
    return found


def _own(player: int, state: Progress) -> list[tuple[Fixture, int, str]]:
    """Return the player's open fixtures, each with its opponent and how to reach them."""
    own = [
        (fixture, fixture.b if player == fixture.a else fixture.a)
        for fixture in state.open_fixtures
        if player in (fixture.a, fixture.b)
    ]
    lines = contact.lines_of([opponent for _fixture, opponent in own])
    return [(fixture, opponent, lines.get(opponent, "")) for fixture, opponent in own]


def _on_board(player: int, night: Night, board: Board, roster: Roster) -> NextGame:
    own, other = (board.a, board.b) if player in board.a else (board.b, board.a)
    opponents = [roster[opponent] for opponent in other]
    partners = [roster[partner] for partner in own if partner != player]
    colour = _colour(player in board.a) if board.has_colours else ""
    return NextGame(night.game, opponents, partners, colour, board)


def _colour(is_first: bool) -> str:
    return "white" if is_first else "black"
