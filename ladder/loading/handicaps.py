"""The stones between two go players, for club night and for the forms that record a result."""

from typing import NamedTuple

from ladder.loading import history, rosters
from ladder.loading.ladders import Ladder
from ratings.go_ranks import MOST_STONES
from ratings.replay import Replay
from ratings.results import Entrant
from ratings.systems.bayes import Bayes
from ratings.systems.ogs import MOST_HANDICAP, Ogs


class Stones(NamedTuple):
    white: Entrant
    # With none, either player may take White.
    given: int


class Handicaps:
    """It goes by Bayes, whichever system the club shows.

    In handicap games everyone wins half, so a rating that ignores stones says nothing.
    """

    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self.day = ladder, history.latest_day(ladder)
        results = history.results(ladder, last=self.day, terms=Bayes.reads)
        self.replay = Replay(results, Bayes(), rosters.for_game(ladder.game, by_ranks=True))

    def between(self, one: int, other: int, board_size: int | None) -> Stones | None:
        """Return None if too little is known of either. A blank board is 19×19."""
        size = board_size or 19
        even = self.replay.even_handicap(one, other, self.day, size)
        if not even:
            return None
        # OGS would not rate a game with more.
        most = MOST_HANDICAP[size] if isinstance(self.ladder.system, Ogs) else MOST_STONES
        return Stones(even.white, min(even.stones, most))
