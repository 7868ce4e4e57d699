"""Where a cup stands, from its draw and its results. None of this is stored."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from ladder.club.events import Event, Fixture
from ratings import knockout
from ratings.events import EventResult
from ratings.knockout import Bracket, Tie
from ratings.results import Roster


class Cup:
    """Make another after any change."""

    def __init__(self, event: Event, stored: Sequence[EventResult], *, is_today: bool) -> None:
        self.event, self.stored, self._is_today = event, stored, is_today

    @cached_property
    def rounds(self) -> list[list[Tie]]:
        event = self.event
        places = event.draw or knockout.draw_behind(self.stored)
        return knockout.ties(places, self.stored, event.games_in_a_tie, event.sent_through)

    @cached_property
    def ties(self) -> list[Tie]:
        """Those that have two players, the earliest round's first."""
        return [tie for round_ in self.rounds for tie in round_ if tie.is_played_by_two]

    @cached_property
    def ties_in_doubt(self) -> list[Tie]:
        """In a cup that came with no draw, later results are all that says who went through."""
        return [tie for tie in self.ties if tie.is_in_doubt] if self.event.draw else []

    def table(self, roster: Roster) -> Bracket:
        return knockout.bracket(self.rounds, roster)

    @property
    def winner(self) -> int | None:
        return self.rounds[-1][0].through if self.rounds else None

    @property
    def is_complete(self) -> bool:
        return bool(self.winner)

    @property
    def may_be_redrawn(self) -> bool:
        return self.event.is_running and bool(self.event.draw) and not self.stored

    def last_day_of(self, round_: int) -> date | None:
        return dict(self.event.last_days).get(round_)

    @property
    def arranged(self) -> list[Fixture]:
        games = map(self.next_game_of, self.ties)
        return [either for game in games for either in (game, game.turned())]

    @cached_property
    def open_fixtures(self) -> list[Fixture]:
        is_open = self._is_today and self.event.is_running
        return [self.next_game_of(tie) for tie in self.ties if is_open and tie.is_open]

    def next_game_of(self, tie: Tie) -> Fixture:
        """Each game has the colours of the last one turned round."""
        game = Fixture(tie.round, tie.a or 0, tie.b or 0, self.event.has_colours)
        if not (tie.results and game.has_colours):
            return game
        last = tie.results[-1]
        if not last.white:
            return game.turned() if len(tie.results) % 2 else game
        had_white = last.a if last.white == "a" else last.b
        return game.turned() if had_white == (game.a,) else game
