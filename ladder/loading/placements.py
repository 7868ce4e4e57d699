"""Reading a game's placements, and finding where each falls among its results."""

from collections import defaultdict
from datetime import date, datetime
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from ladder import clock
from ladder.club import rungs
from ladder.club.rungs import Moment
from ladder.models import MatchQuerySet, everyone
from ratings.challenge import OPENING_DAY, Placing
from ratings.results import Results


class _Entered(NamedTuple):
    id: int
    place: int
    played_at: datetime
    utc_offset: int

    def is_before(self, moment: Moment) -> bool:
        """A result that was entered after the moment is before it only if its time says so."""
        if self.id <= moment.newest_result:
            return self.place <= moment.place
        is_timed = clock.is_timed(clock.at_offset(self.played_at, self.utc_offset))
        return is_timed and self.place < moment.place


def placings(game: str, matches: MatchQuerySet, results: Results) -> list[Placing]:
    """Return the opening order, and then a game's placements. `results` are `matches`, as read."""
    found = [Placing(OPENING_DAY, 0, list(opening))] if (opening := rungs.starting_rungs()) else []
    own = [placement for placement in rungs.placements().values() if placement.is_in(game)]
    if not own:
        return found
    by_day: dict[date, list[_Entered]] = defaultdict(list)
    on_those_days = matches.filter(played_on__in={placement.moment.day for placement in own})
    for day, *fields in on_those_days.values_list("played_on", *_Entered._fields):
        by_day[day].append(_Entered(*fields))
    present = everyone.successors()
    for placement in sorted(own, key=attrgetter("moment")):
        day = placement.moment.day
        position = _position(placement.moment, by_day[day], results)
        # Someone whose duplicate was merged into them may be here twice, and keeps the higher rung.
        players, taken_off = (
            list(dict.fromkeys(present[player] for player in group if player in present))
            for group in (placement.players, placement.taken_off)
        )
        newest_result = placement.moment.newest_result
        found.append(Placing(day, position, players, placement.rung, taken_off, newest_result))
    return found


def _position(moment: Moment, that_day: list[_Entered], results: Results) -> int:
    earlier = list(takewhile(lambda result: result.is_before(moment), that_day))
    return results.count_before(moment.day) + len(earlier)
