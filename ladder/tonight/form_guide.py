"""What the pairing needs to know of each player, from the history and from tonight's boards."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from itertools import combinations, product

from ladder.club import club_settings
from ladder.config import sports
from ladder.loading import history
from ladder.loading.handicaps import Handicaps
from ladder.loading.ladder_data import LadderData
from ladder.nights import Night
from ratings import pairing, rivals
from ratings.pairing import Attendee, Game, Meetings, Pair

# Colours are balanced over about a season.
COLOUR_DAYS = 365


def _opponents(game: Game) -> Iterable[Pair]:
    return map(frozenset, product(*game))


def _partners(game: Game) -> Iterable[Pair]:
    return (frozenset(pair) for side in game for pair in combinations(side, 2))


class FormGuide:
    def __init__(self, night: Night) -> None:
        self.night = night
        if night.stones or night.ladder.sport == sports.GO:
            self.replay = self._handicaps.replay
        else:
            self.replay = LadderData.up_to_date(night.ladder).replay

    def entry(self, player: int) -> Attendee:
        results, night = self.replay.results, self.night
        gated = results.opponents_needed(
            player, club_settings.current().rules.gate, range(len(results))
        )
        colours = self._colours[player] if night.colours else []
        return Attendee(
            player,
            self.rating(player),
            sat_out=sum(player in round_ for round_ in night.left_out),
            waited=night.rounds_waited(player),
            whites=sum(colours),
            run=pairing.run_of(colours),
            faced=frozenset(rivals.records_against(results, player)) if gated else None,
        )

    def _value(self, player: int) -> float | None:
        return self.replay.system.value(self.replay.track(player)[-1])

    def rating(self, player: int) -> float:
        """Return the earned rating. Someone who has none is paired as an average player."""
        own = self._value(player)
        return self._average if own is None else own

    @cached_property
    def _average(self) -> float:
        known = [value for value in map(self._value, self.night.present) if value is not None]
        return sum(known) / len(known) if known else 0

    @cached_property
    def _colours(self) -> dict[int, list[int]]:
        """Each player's colours in even games, oldest first: 1 for White and -1 for Black."""
        since = self.night.day - timedelta(COLOUR_DAYS)
        games = history.matches(self.night.ladder, since).filter(walkover=False).exclude(white="")
        colours = defaultdict(list)
        for a, b, white in games.exclude(handicap__gt=0).values_list(
            "player_a", "player_b", "white"
        ):
            colours[a].append(1 if white == "a" else -1)
            colours[b].append(-1 if white == "a" else 1)
        return colours

    def meetings(self) -> tuple[Meetings, Meetings]:
        """Return who has met as opponents, and as partners."""
        results, day = self.replay.results, self.night.day
        start = results.count_before(day - timedelta(pairing.RECENT_DAYS))
        recent = [
            (results.sides(at), (day - results.day(at)).days) for at in range(start, len(results))
        ]
        tonight = [(tuple(board.a), tuple(board.b)) for board in self.night.boards]
        opponents, partners = (
            Meetings(
                Counter(pair for game in tonight for pair in pairs(game)),
                {pair: max(days, 0) for game, days in recent for pair in pairs(game)},
            )
            for pairs in (_opponents, _partners)
        )
        return opponents, partners

    def handicap(self, one: int, other: int, size: int | None) -> tuple[int, int]:
        """Return who takes White, and the stones that they give. With none, White is undecided."""
        stones = self._handicaps.between(one, other, size)
        return (stones.white.id, stones.given) if stones else (one, 0)

    @cached_property
    def _handicaps(self) -> Handicaps:
        return Handicaps(self.night.ladder)
