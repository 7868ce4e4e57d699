"""The events that a night can seat, as the pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ladder.club import progress
from ladder.club.cups import Cup
from ladder.club.event_list import Events
from ladder.club.events import Event, Fixture
from ladder.club.rounds import Rounds
from ladder.loading import rosters
from ladder.nights import Night
from ladder.templatetags.events import tie_in_words
from ladder.tonight.shown_boards import ShownBoard, shown_boards
from ratings.events import EventResult
from ratings.results import Entrant, Roster


class ShownFixture(NamedTuple):
    fixture: Fixture
    a: Entrant
    b: Entrant
    # A cup's round, in words.
    stage: str = ""


@dataclass
class ShownEvent:
    night: Night
    rounds: Rounds
    roster: Roster
    boards: list[ShownBoard]

    @property
    def event(self) -> Event:
        return self.rounds.event

    @property
    def results(self) -> Sequence[EventResult]:
        return self.rounds.results

    @cached_property
    def round(self) -> int:
        """Its last round, if that is being played tonight, and otherwise 0."""
        last = self.rounds.last
        return last if any(shown.board.event_round == last for shown in self.boards) else 0

    @cached_property
    def unseated(self) -> list[ShownFixture]:
        due = self.rounds.open_fixtures
        return [self._shown(game) for game in due if not self.night.board_of(self.event, game)]

    @cached_property
    def ready(self) -> list[ShownFixture]:
        """The games of a round that was paired ahead, whose players are here and free."""
        free = set(self.night.free)
        last = (game for game in self.unseated if game.fixture.round == self.rounds.last)
        games = [game for game in last if game.fixture.players <= free]
        is_unbegun = self.rounds.can_take_back and not self.round
        # Later, one such game is a postponed one, and has its own button.
        return games if is_unbegun or (self.round and len(games) > 1) else []

    @property
    def is_just_paired(self) -> bool:
        return bool(self.round) and self.rounds.can_take_back

    @property
    def byes(self) -> list[tuple[Entrant, float]]:
        byes = self.rounds.byes(self.round) if self.round else {}
        return [(self.roster[player], points) for player, points in byes.items()]

    @cached_property
    def _idle(self) -> list[int]:
        """Those who are here and free, and have no game in tonight's round."""
        free = set(self.night.free) if self.round and self.event.is_running else set()
        return [player for player in self.rounds.without_a_game(self.round) if player in free]

    @property
    def without_a_game(self) -> list[Entrant]:
        byes = self.rounds.byes(self.round)
        return [self.roster[player] for player in self._idle if player not in byes]

    @cached_property
    def extra_game(self) -> ShownFixture | None:
        """A latecomer can play another, or else whoever was left over and got the bye."""
        byes = self.rounds.byes(self.round)
        willing = sorted(
            (player for player in self._idle if byes.get(player, 1) == 1), key=byes.__contains__
        )
        for a, b in combinations(willing, 2):
            if a not in byes and frozenset((a, b)) not in self.rounds.met:
                return self._shown(Fixture(self.round, a, b, self.night.colours))
        return None

    @property
    def awaited(self) -> set[int]:
        """Those for whom it may still have a board tonight."""
        if not self.round and self.rounds.has_next and not self.ready:
            return set(self.rounds.to_pair(self.rounds.next))
        games = [*self.unseated, *filter(None, [self.extra_game])]
        here = (
            game.fixture.players for game in games if game.fixture.players <= {*self.night.present}
        )
        return {player for players in here for player in players}

    def _shown(self, fixture: Fixture) -> ShownFixture:
        return ShownFixture(fixture, self.roster[fixture.a], self.roster[fixture.b])


@dataclass
class ShownCup:
    """A cup's ties are played whenever both players are there, whatever their round."""

    night: Night
    cup: Cup
    roster: Roster
    boards: list[ShownBoard]

    round = 0

    @property
    def event(self) -> Event:
        return self.cup.event

    @property
    def results(self) -> Sequence[EventResult]:
        return self.cup.stored

    @cached_property
    def unseated(self) -> list[ShownFixture]:
        return [
            ShownFixture(
                game, self.roster[game.a], self.roster[game.b], tie_in_words(self.cup, game)
            )
            for game in self.cup.open_fixtures
            if game.players <= {*self.night.present} and not self.night.board_of(self.event, game)
        ]

    @property
    def ready(self) -> list[ShownFixture]:
        return [game for game in self.unseated if game.fixture.players <= {*self.night.free}]

    @property
    def awaited(self) -> set[int]:
        return {player for game in self.unseated for player in game.fixture.players}


def shown_events(night: Night) -> list[ShownEvent | ShownCup]:
    """Return this game's events that are running, and any other that has had a board tonight.

    A box's matches are its players' own to arrange.
    """
    seated = {board.event_id for board in night.boards} - {0}
    listed = Events().all if seated else Events().running()
    own = [
        event
        for event in sorted(listed, key=lambda event: event.id)
        if event.ladder_key == night.ladder.key and (event.is_running or event.id in seated)
    ]
    if not own:
        return []
    roster = rosters.roster()
    current, _earlier = shown_boards(night, roster)
    found: list[ShownEvent | ShownCup] = []
    for state in progress.of_each(own):
        boards = [shown for shown in current if shown.board.event_id == state.event.id]
        if isinstance(state, Rounds):
            found.append(ShownEvent(night, state, roster, boards))
        elif isinstance(state, Cup):
            found.append(ShownCup(night, state, roster, boards))
    return found
