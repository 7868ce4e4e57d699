"""Reading a game's placements, and finding where each falls among its results."""

from collections import defaultdict
from datetime import date, datetime
from itertools import takewhile
from typing import NamedTuple

from ladder import clock
from ladder.models import MatchQuerySet, everyone
from ladder.models.placement import Moment, Placement
from ratings.challenge import Placing
from ratings.results import Results


class _Entry(NamedTuple):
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
    """Return a game's placements by moment, oldest first. `results` are `matches`, as read."""
    by_moment: dict[Moment, list[tuple[int, Placement]]] = defaultdict(list)
    for player in everyone.extras():
        for placement in map(Placement.from_json, player.placements):
            if placement.is_in(game):
                by_moment[placement.moment].append((player.id, placement))
    if not by_moment:
        return []
    entries: dict[date, list[_Entry]] = defaultdict(list)
    on_those_days = matches.filter(played_on__in={moment.day for moment in by_moment})
    for day, *fields in on_those_days.values_list("played_on", *_Entry._fields):
        entries[day].append(_Entry(*fields))
    return [
        _placing(moment, by_moment[moment], _position(moment, entries[moment.day], results))
        for moment in sorted(by_moment)
    ]


def _position(moment: Moment, that_day: list[_Entry], results: Results) -> int:
    earlier = list(takewhile(lambda entry: entry.is_before(moment), that_day))
    return results.count_before(moment.day) + len(earlier)


def _placing(moment: Moment, made: list[tuple[int, Placement]], position: int) -> Placing:
    rungs = sorted((placement.rung, player) for player, placement in made if placement.rung)
    # Someone whose duplicate was merged into them may be here twice, and keeps the higher rung.
    players = list(dict.fromkeys(player for _rung, player in rungs))
    taken_off = [player for player, placement in made if not placement.rung]
    from_the_top = not rungs or any(placement.in_order for _player, placement in made)
    first_rung = 1 if from_the_top else min(rung for rung, _player in rungs)
    return Placing(moment.day, position, players, first_rung, taken_off)
