"""What a page replays."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from ladder.club import cycles
from ladder.loading import history, placements
from ladder.loading.ladders import Ladder
from ladder.models import MatchQuerySet, everyone
from ladder.models.sizes import club_has
from ratings import challenge
from ratings.periods import Period
from ratings.replay import Replay
from ratings.results import Results, Roster, UndatedResults
from ratings.systems.base import System


@dataclass
class LadderData:
    """One ladder up to the end of one day. It lives for one request, and reads what is asked."""

    ladder: Ladder
    day: date
    system: System[Any]

    @classmethod
    def as_of(cls, ladder: Ladder, day: date) -> "LadderData":
        """Return its data up to the end of this day, under its usual system."""
        return cls(ladder, day, ladder.system)

    @classmethod
    def up_to_date(cls, ladder: Ladder) -> "LadderData":
        return cls.as_of(ladder, history.latest_day(ladder))

    @cached_property
    def roster(self) -> Roster:
        return self.ladder.roster()

    @property
    def has_starting_values(self) -> bool:
        return any(map(self.system.is_helped_by, self.roster.values()))

    @cached_property
    def replay(self) -> Replay:
        results = history.results(self.ladder, last=self.day, terms=self.system.reads)
        return Replay(results, self.system, self.roster)

    def days(self, period: Period | None) -> tuple[date | None, date]:
        """Return the first and last day to read. No period means all time."""
        if not period:
            return None, self.day
        return period.first_day, min(period.last_day, self.day)

    def matches(self, period: Period | None = None) -> MatchQuerySet:
        return history.matches(self.ladder, *self.days(period))

    def results(self, period: Period | None = None) -> Results:
        return history.results(self.ladder, *self.days(period))

    @cached_property
    def challenges(self) -> Results:
        """The results that move a challenge ladder, which include walkovers, and no box match."""
        if "replay" in vars(self) and not (club_has("walkover") or self._cycles):
            # The page has read these already.
            return self.replay.results
        return history.read_results(self._challenge_matches(), self.ladder)

    def _challenge_matches(self) -> MatchQuerySet:
        ranked = self.matches().filter(ranked=True, disputed=False)
        return ranked.exclude(event__in=self._cycles) if self._cycles else ranked

    @cached_property
    def _cycles(self) -> list[str]:
        return cycles.names_in(self.ladder.game)

    @cached_property
    def placings(self) -> list[challenge.Placing]:
        return placements.placings(self.ladder.game, self._challenge_matches(), self.challenges)

    def challenge_ladder(self, *, with_retired: bool = False) -> challenge.ChallengeLadder:
        """Only today's list, without the retired, marks the away: nobody knows when they left."""
        away = {player.id: player.away_until for player in everyone.basics() if player.away_until}
        return challenge.ladder(
            self.challenges,
            self.roster,
            self.day,
            self.placings,
            away={} if with_retired else away,
            with_retired=with_retired,
        )

    def rung_changes(
        self, result_id: int, *, as_news: bool = False
    ) -> Sequence[challenge.RungChange]:
        """Return the rungs that a result changed.

        One that was entered behind a placement never changed any. Nor is an older one's change
        news, once a placement has overruled it.
        """
        if not self.ladder.reach or result_id not in self.challenges.ids:
            return []
        position = self.challenges.ids.index(result_id)
        for placing in self.placings:
            came_first = as_news or placing.newest_result < result_id
            if came_first and placing.overrules(self.challenges, position):
                return []
        return challenge.changes(self.challenges, self.roster, position, self.placings)

    def undated_results(self, period: Period | None, *, ranked: bool = True) -> UndatedResults:
        """Read without ids and days."""
        found = self.matches(period).played(ranked=ranked)
        return history.read_undated(found, self.ladder)
