"""The shape of a rating system."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from ratings.results import Entrant, Results, Terms
from ratings.rules import Rules

State = TypeVar("State")


class Progress(NamedTuple):
    """Games toward a first rating, in full boards."""

    won: float
    lost: float
    played: float


class Rating(NamedTuple):
    """A system's state as the pages need it. A provisional player has progress and no value."""

    value: float | None
    deviation: float | None = None
    doubtful: bool = False
    grade: str = ""
    progress: Progress | None = None

    @property
    def margin(self) -> float:
        """Two deviations, which hold the true strength about 95 times in 100."""
        return 2 * (self.deviation or 0)


class System(Protocol[State]):
    """A state is whatever the system keeps per player. States must order by rating."""

    key: str
    name: str
    rules: Rules
    decays: bool
    reads_terms: bool

    def start(self, player: Entrant) -> State:
        """The state before a player's first result."""

    def play(self, results: Results, tracks: Mapping[int, list[State]]) -> None:
        """For each result in turn, append each of its players' new state to their track."""

    def rating(self, state: State) -> Rating: ...

    def expected(self, own: Sequence[State], other: Sequence[State]) -> float | None:
        """The score that one side is expected to make against another, if the system can say."""

    def k(self, own: State, other: State, score: float) -> float | None:
        """The K in K × (score − expected), if the system rates such a game that way."""

    def unrated(self, terms: Terms, own: State, other: State) -> str:
        """A code for why such a game counts for nothing, or "" where it counts."""
