"""What a rating system must do, and what it may."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ratings.results import Entrant, Results, Roster, Terms

State = TypeVar("State")
# None stands for a game that the system gave no odds on.
Odds = Sequence[float | None]


class Rating(NamedTuple):
    """A state as the pages show it. A provisional player has no value."""

    value: float | None
    deviation: float | None = None
    # Shown as a question mark.
    doubtful: bool = False
    # Shown beside the number, like a go rank.
    label: str = ""

    @property
    def plus_minus(self) -> float:
        """Two deviations, which hold the true strength about 95 times in 100."""
        return 2 * (self.deviation or 0)


@dataclass(frozen=True)
class System(ABC, Generic[State]):
    """A *state* is whatever a system keeps about one player. Only that system looks inside it.

    A system's fields are its settings: see `ratings.settings`. Methods that take both sides get
    the states of side A and of side B from before the game, and `score` is side A's.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    # 1 is singles, and 2 is doubles.
    team_sizes: ClassVar[tuple[int, ...]] = (1,)
    # The fields of `Terms` that it needs. The others are not loaded, and keep their defaults.
    reads: ClassVar[tuple[str, ...]] = ()
    # What it adds to each row of a download. `column_values` fills these.
    columns: ClassVar[tuple[str, ...]] = ()
    # It rates nobody until one of the ladder's players has a known rating.
    needs_known_rating: ClassVar[bool] = False
    # Its odds take handicap stones into account, where it is known who had White.
    weighs_handicap: ClassVar[bool] = False
    # On a go ladder its ratings have a rank as their label, once some player's rank is known.
    shows_go_ranks: ClassVar[bool] = False

    @abstractmethod
    def start(self, player: Entrant) -> State:
        """Return the state before a player's first result."""

    def starts(self, results: Results, roster: Roster) -> Callable[[Entrant], State]:
        """Return what takes the place of `start`, if one player's start depends on the others."""
        return self.start

    def is_helped_by(self, player: Entrant) -> bool:
        """Whether it starts the player from something that was known of them."""
        return self.start(player) != self.start(Entrant(player.id, player.name, player.slug))

    @abstractmethod
    def play(self, results: Results, tracks: Mapping[int, list[State]]) -> Odds | None:
        """For each result in turn, append each of its players' new state to their track.

        It may return side A's odds before each game. It must, if they depend on more than the
        players' own states. Otherwise they are asked of `expected`.
        """

    @abstractmethod
    def value(self, state: State) -> float | None:
        """Return the number that ranks a player, or None while they are provisional."""

    @abstractmethod
    def expected(
        self, a: Sequence[State], b: Sequence[State], day: date, terms: Terms
    ) -> float | None:
        """Return side A's expected score in a game on this day, or None if there are no odds."""

    def rating(self, state: State) -> Rating:
        return Rating(self.value(state))

    def column_values(self, state: State) -> Sequence[Any]:
        return ()

    def on_day(self, state: State, day: date) -> State:
        """Return the state as it stands on a later day, such as with its doubt grown.

        Pages and downloads show this. `play` and `expected` get the state from the track, and
        must call this themselves.
        """
        return state

    def idle_days(self, last_played: date, day: date) -> int:
        """Return how many of the days since a player's last game count toward decay."""
        return (day - last_played).days

    # The next three are decay: a lower rating on show while idle, which the next game restores.
    # Override all three or none.

    def after_idling(self, earned: Rating, idle_days: int) -> Rating:
        """Return the rating to show and rank after so many days without a game."""
        return earned

    def share_kept(self, idle_days: int) -> float:
        """Return how much of a lead is left, from 0 to 1. It tells when a ladder is dormant."""
        return 1.0

    @property
    def days_before_decay(self) -> int:
        """How long a chart's line stays level."""
        return 0

    def knows_stones(self, players: Sequence[Entrant], states: Sequence[State]) -> bool:
        """Whether it can say how many stones lie between these two, about as well as ranks do."""
        return False

    def unrated(self, a: Sequence[State], b: Sequence[State], terms: Terms) -> str:
        """Return a code for why such a game counts for nothing, or "" if it counts.

        If that is so whatever the terms, `expected` must give no odds on it either.
        """
        return ""

    def working(
        self, own: Sequence[State], other: Sequence[State], score: float, terms: Terms
    ) -> Any:
        """Return what the system's `working.html` gets as `step.working`, to explain one result.

        Here side A is the side that the page speaks of, which is `step.own`.
        """
        return None
