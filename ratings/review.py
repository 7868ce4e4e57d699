"""The stories of one finished season."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple

from ratings.forecasts import predictions
from ratings.replay import Replay, Step
from ratings.results import Entrant, Record


class Feat(NamedTuple):
    """Everyone who shares the best figure."""

    players: list[Entrant]
    figure: float


class ClosestRivalry(NamedTuple):
    player: Entrant
    opponent: Entrant
    record: Record


@dataclass
class Review:
    """`replay` is club Elo over all results up to the season's end, with their handicaps."""

    replay: Replay
    span: range
    gate: int

    def _games(self, player: int) -> range:
        """Return which of the player's own results, counted from their first, are in the season."""
        positions = self.replay.results.played_by(player)
        return range(
            bisect_left(positions, self.span.start), bisect_left(positions, self.span.stop)
        )

    def _best(self, figures: dict[int, float]) -> Feat | None:
        top = max(figures.values(), default=0)
        if top <= 0:
            return None
        leaders = [player for player, figure in figures.items() if round(figure - top, 9) == 0]
        return Feat(
            sorted(self.replay.entrants(leaders), key=lambda player: player.alphabetical), top
        )

    def most_improved(self) -> Feat | None:
        """Go by earned all-time rating, among those who passed the season's gate."""
        gains = {}
        for player, track in self.replay.tracks.items():
            if not self.replay.results.opponents_needed(player, self.gate, self.span):
                games = self._games(player)
                gains[player] = track[games.stop] - track[games.start]
        return self._best(gains)

    def most_active(self) -> Feat | None:
        return self._best({player: len(self._games(player)) for player in self.replay.tracks})

    def longest_streak(self) -> Feat | None:
        results, streaks = self.replay.results, {}
        for player in results.players:
            games = self._games(player)
            scores = results.scores_of(player, results.played_by(player)[games.start : games.stop])
            runs = (len(list(run)) for won, run in groupby(score > 0.5 for score in scores) if won)
            streaks[player] = float(max(runs, default=0))
        return self._best({player: length for player, length in streaks.items() if length > 1})

    def biggest_upset(self) -> Step | None:
        results, odds = self.replay.results, predictions(self.replay)
        winners_odds = {
            at: given if results.scores[at] > 0.5 else 1 - given
            for at in self.span
            if (given := odds[at]) is not None
            and results.scores[at] != 0.5
            and not results.terms_at(at).handicap
        }
        longest = min(winners_odds, key=winners_odds.__getitem__, default=None)
        step = None if longest is None else self.replay.step(longest)
        return step if step and step.upset else None

    def closest_rivalry(self) -> ClosestRivalry | None:
        """Return the pair whose lead is the smallest share of their games, of three or more."""
        results, scores = self.replay.results, defaultdict(list)
        for at in self.span:
            for a, b in product(*results.sides(at)):
                scores[min(a, b), max(a, b)].append(
                    results.scores[at] if a < b else 1 - results.scores[at]
                )
        records = {pair: Record.of(own) for pair, own in scores.items() if len(own) >= 3}
        if not records:
            return None

        def gap(pair: tuple[int, int]) -> tuple[float, int]:
            # One is added so that 10–9 is closer than 2–2.
            record = records[pair]
            return (abs(record.wins - record.losses) + 1) / record.games, -record.games

        player, opponent = pair = min(records, key=gap)
        return ClosestRivalry(
            self.replay.roster[player], self.replay.roster[opponent], records[pair]
        )
