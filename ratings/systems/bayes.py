"""A Gaussian belief about each player's strength, in log-odds, updated after every game.

The constants were fitted once, to real and simulated clubs together. See docs/ratings.md.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from math import exp, inf, log, pi, sqrt
from typing import NamedTuple

from ratings.go_ranks import grade
from ratings.results import Entrant, Results, Roster, Terms
from ratings.systems.base import Rating, System
from ratings.systems.bayes_club import (
    MARGIN_VARIANCE,
    RESULT_BESIDE_MARGIN,
    STILL_LEARNING,
    Club,
    narrowed,
)

START, POINTS_PER_LOG_ODDS = 1200, 400 / log(10)
DOUBTFUL_ABOVE = 110
FIRST_VARIANCE, VARIANCE_PER_DAY, VARIANCE_PER_GAME = 2.5, 0.0001, 0.0006
# A newcomer is expected to gain this much, and each game uses up a share of what is left.
LEARNING, LEARNT_PER_GAME = 1.3, 0.016
# The doubt in a starting rating and in a known rank, in points.
RATING_DOUBT, RANK_DOUBT = 85, 135
# A rank is 100 points, and at first a stone is worth just that.
_RANK = 100 / POINTS_PER_LOG_ODDS
# Go beginners improve fast, and at very different speeds. Someone who starts at 20 kyu or weaker
# has all of their learning left, and someone who starts at 15 kyu has none.
BEGINNER_UP_TO, SETTLED_FROM = 100, 600
# The gain and the doubt that a game adds, in points, while all of that learning is left. They fade
# with it, or a club of weak players would drift upward for ever.
BEGINNER_GAIN, BEGINNER_DOUBT = 10, 100
# What each partner's strength counts for in doubles.
PARTNER_WEIGHT = 0.77
# Averaging a logistic curve over a Gaussian flattens it, by about this much for each variance.
_FLATTENING = pi / 8
_LONGEST_ODDS = 30.0
# Stones are learnt only from two players whose variances sum to less. Among strangers, a fair
# handicap game would be taken to show that stones are worthless.
KNOWN_PAIR_VARIANCE = 0.8
# They are suggested after so many such games, to a pair whose gap is known to so many stones.
GAMES_TO_SUGGEST, DOUBT_TO_SUGGEST = 10, 1.5
# Where ranks are known they are suggested at once, to anyone with a rank or a variance below this.
RANKED_VARIANCE = 1.3


# Mean, variance, the day of the last game, the share of the learning that is left, and the club.
# A bare tuple, because two are made for every result. Before a first game the day is 0.
Belief = tuple[float, float, int, float, Club | None]
Tracks = Mapping[int, list[Belief]]
# Each result's score, day and terms.
Games = Iterable[tuple[float, int, Terms]]
_NEWCOMER: Belief = (0.0, FIRST_VARIANCE, 0, 1.0, None)
_RANKED_CLUB = Club(stone=_RANK, stone_variance=0.001, has_ranks=True)


class Working(NamedTuple):
    has_colours: bool
    has_stones: bool
    has_score: bool


def _variance_on(belief: Belief, day: int) -> float:
    """Doubt grows with each day since the last game, up to a newcomer's."""
    _mean, variance, last_day, _learning, _club = belief
    if last_day:
        variance += VARIANCE_PER_DAY * (day - last_day)
    return variance if variance < FIRST_VARIANCE else FIRST_VARIANCE


def _side(beliefs: Sequence[Belief], day: int) -> tuple[float, float, float]:
    """Return a side's mean, its variance on this day, and the learning that it has left."""
    total_mean = total_variance = total_learning = 0.0
    for belief in beliefs:
        mean, _variance, _last_day, learning, _club = belief
        total_mean += mean
        total_variance += _variance_on(belief, day)
        total_learning += learning
    weight = PARTNER_WEIGHT if len(beliefs) > 1 else 1.0
    return weight * total_mean, weight * weight * total_variance, weight * total_learning


def _forecast(club: Club, flat_lead: float, newness: float) -> float:
    """Return side A's odds, corrected by what the club's own games have shown."""
    lead = club.sharpness * flat_lead - club.newcomers * newness
    return 1.0 / (1.0 + exp(-lead if lead > -_LONGEST_ODDS else _LONGEST_ODDS))


def _observe(
    club: Club, lead: float, variance: float, newness: float, score: float, terms: Terms
) -> tuple[float, float, float]:
    """Take in one game, from side A's lead beforehand, its variance, and how much newer A is.

    Return the forecast, and the slope and curvature of the game's log-likelihood in the lead.
    """
    teaches = terms.white and (not terms.handicap or variance < KNOWN_PAIR_VARIANCE)
    if terms.white:
        worth, doubt = club.advantage(terms)
        lead, variance = lead + worth, variance + doubt
    flat = 1.0 / sqrt(1.0 + _FLATTENING * variance)
    flat_lead = flat * lead
    odds = _forecast(club, flat_lead, newness)
    # One Newton step for each of the forecast's two corrections.
    miss, spread = score - odds, odds * (1.0 - odds)
    club.sharpness_variance = step = 1.0 / (
        1.0 / (club.sharpness_variance + STILL_LEARNING) + spread * flat_lead * flat_lead
    )
    sharpness = club.sharpness + step * miss * flat_lead
    club.sharpness = sharpness if sharpness > 0.1 else 0.1
    club.newcomers_variance = step = 1.0 / (
        1.0 / club.newcomers_variance + spread * newness * newness
    )
    club.newcomers -= step * miss * newness
    # The beliefs themselves go by the uncorrected odds.
    plain = 1.0 / (1.0 + exp(-flat_lead if flat_lead > -_LONGEST_ODDS else _LONGEST_ODDS))
    surprise, information = (score - plain) * flat, plain * (1.0 - plain) * flat * flat
    if terms.sets and (by_margin := club.margin_lead(terms, score)) is not None:
        precision = 1.0 / (MARGIN_VARIANCE + variance)
        surprise = RESULT_BESIDE_MARGIN * surprise + (by_margin - lead) * precision
        information = RESULT_BESIDE_MARGIN * information + precision
    # However narrow it was, a win is no evidence against the winner.
    if surprise * (score - 0.5) < 0:
        surprise = 0.0
    if teaches:
        club.learn_advantage(terms, surprise, information)
    return odds, surprise, information


def _after(
    mean: float,
    variance: float,
    learning: float,
    surprise: float,
    information: float,
    lost: bool,
    day: int,
    club: Club,
) -> Belief:
    """Return a player's belief after a game. `variance` is theirs on the day."""
    change = variance * surprise
    variance = narrowed(variance, information) + VARIANCE_PER_GAME
    if club.has_ranks:
        # Here only go beginners have any learning left.
        change += learning * BEGINNER_GAIN / POINTS_PER_LOG_ODDS
        added = (learning * BEGINNER_DOUBT / POINTS_PER_LOG_ODDS) ** 2
        variance = min(variance + added, FIRST_VARIANCE)
    else:
        change += LEARNING * LEARNT_PER_GAME * learning
    return (
        mean if lost and change > 0 else mean + change,
        variance,
        day,
        learning * (1.0 - LEARNT_PER_GAME),
        club,
    )


def _club_of(beliefs: Sequence[Belief]) -> Club:
    """Return what has been learnt of the club. Only someone who has played carries that."""
    clubs = [club for _mean, _variance, _last_day, _learning, club in beliefs if club]
    return max(clubs, key=lambda club: club.is_learnt) if clubs else Club()


def _learning_left(rank: float) -> float:
    """Return how much of a beginner someone is who starts at this go rank, from 0 to 1."""
    return min(max((SETTLED_FROM - rank) / (SETTLED_FROM - BEGINNER_UP_TO), 0.0), 1.0)


def _known(player: Entrant) -> Belief | None:
    """Return the belief that a known rank or a starting rating gives."""
    if player.start_rank is not None:
        rating, doubt, learning = player.start_rank, RANK_DOUBT, _learning_left(player.start_rank)
    elif player.start_rating is not None:
        rating, doubt, learning = player.start_rating, RATING_DOUBT, 0.0
    else:
        return None
    mean, deviation = (rating - START) / POINTS_PER_LOG_ODDS, doubt / POINTS_PER_LOG_ODDS
    return mean, deviation**2, 0, learning, None


@dataclass(frozen=True)
class Bayes(System[Belief]):
    key = "bayes"
    name = "Bayes"
    team_sizes = (1, 2)
    reads = ("board_size", "handicap", "white", "sets")
    columns = ("deviation",)
    weighs_handicap = True
    shows_go_ranks = True

    def start(self, player: Entrant) -> Belief:
        return _known(player) or _NEWCOMER

    def starts(self, results: Results, roster: Roster) -> Callable[[Entrant], Belief]:
        """Start a stranger at the mean of the known players who had played by the same day."""
        known = {player.id: belief for player in roster.values() if (belief := _known(player))}
        if not known:
            return self.start

        def first_day(player: int) -> float:
            positions = results.played_by(player)
            return results.ordinals[positions[0]] if positions else inf

        arrivals = sorted((first_day(player), belief[0]) for player, belief in known.items())
        days, totals = [day for day, _ in arrivals], list(accumulate(mean for _, mean in arrivals))
        have_played = bisect_left(days, inf)
        has_ranks = any(player.start_rank is not None for player in roster.values())
        club = _RANKED_CLUB if has_ranks else None

        def start(player: Entrant) -> Belief:
            if belief := known.get(player.id):
                mean, variance, day, learning, _club = belief
                return mean, variance, day, learning, club
            count = min(bisect_right(days, first_day(player.id)), have_played)
            count = count or have_played or len(days)
            return totals[count - 1] / count, FIRST_VARIANCE, 0, 0.0, club

        return start

    def play(self, results: Results, tracks: Mapping[int, list[Belief]]) -> list[float]:
        # A copy, so that trying out a next game teaches the real club nothing.
        club = replace(_club_of([track[-1] for track in tracks.values()]), is_learnt=True)
        play = self._play_doubles if results.doubles else self._play_singles
        return play(
            results,
            tracks,
            club,
            zip(results.scores, results.ordinals, results.all_terms(), strict=True),
        )

    def _play_singles(
        self, results: Results, tracks: Tracks, club: Club, games: Games
    ) -> list[float]:
        forecasts = []
        for player_a, player_b, (score, day, terms) in zip(
            results.a, results.b, games, strict=True
        ):
            track_a, track_b = tracks[player_a], tracks[player_b]
            a, b = track_a[-1], track_b[-1]
            mean_a, _, _, learning_a, _ = a
            mean_b, _, _, learning_b, _ = b
            variance_a, variance_b = _variance_on(a, day), _variance_on(b, day)
            lead, newness = mean_a - mean_b, learning_a - learning_b
            odds, surprise, information = _observe(
                club, lead, variance_a + variance_b, newness, score, terms
            )
            a_lost, b_lost = score < 0.5, score > 0.5
            track_a.append(
                _after(mean_a, variance_a, learning_a, surprise, information, a_lost, day, club)
            )
            track_b.append(
                _after(mean_b, variance_b, learning_b, -surprise, information, b_lost, day, club)
            )
            forecasts.append(odds)
        return forecasts

    def _play_doubles(
        self, results: Results, tracks: Tracks, club: Club, games: Games
    ) -> list[float]:
        forecasts = []
        for position, (score, day, terms) in enumerate(games):
            side_a, side_b = results.sides(position)
            mean_a, variance_a, learning_a = _side([tracks[player][-1] for player in side_a], day)
            mean_b, variance_b, learning_b = _side([tracks[player][-1] for player in side_b], day)
            lead, newness = mean_a - mean_b, learning_a - learning_b
            odds, surprise, information = _observe(
                club, lead, variance_a + variance_b, newness, score, terms
            )
            own_information = PARTNER_WEIGHT**2 * information
            for side, own_surprise, lost in (
                (side_a, PARTNER_WEIGHT * surprise, score < 0.5),
                (side_b, -PARTNER_WEIGHT * surprise, score > 0.5),
            ):
                for player in side:
                    belief = tracks[player][-1]
                    mean, _, _, learning, _ = belief
                    variance = _variance_on(belief, day)
                    after = _after(
                        mean, variance, learning, own_surprise, own_information, lost, day, club
                    )
                    tracks[player].append(after)
            forecasts.append(odds)
        return forecasts

    def value(self, state: Belief) -> float:
        mean, _variance, _last_day, _learning, _club = state
        return START + POINTS_PER_LOG_ODDS * mean

    def rating(self, state: Belief) -> Rating:
        _mean, variance, _last_day, _learning, club = state
        value, deviation = self.value(state), POINTS_PER_LOG_ODDS * sqrt(variance)
        label = grade(value) if club and club.has_ranks else ""
        return Rating(value, deviation, deviation > DOUBTFUL_ABOVE, label)

    def column_values(self, state: Belief) -> tuple[float | None]:
        return (self.rating(state).deviation,)

    def on_day(self, state: Belief, day: date) -> Belief:
        mean, _variance, last_day, learning, club = state
        ordinal = max(day.toordinal(), last_day)
        return mean, _variance_on(state, ordinal), ordinal, learning, club

    def expected(self, a: Sequence[Belief], b: Sequence[Belief], day: date, terms: Terms) -> float:
        club = _club_of([*a, *b])
        mean_a, variance_a, learning_a = _side(a, day.toordinal())
        mean_b, variance_b, learning_b = _side(b, day.toordinal())
        worth, doubt = club.advantage(terms) if terms.white else (0.0, 0.0)
        flat = 1.0 / sqrt(1.0 + _FLATTENING * (variance_a + variance_b + doubt))
        return _forecast(club, flat * (mean_a - mean_b + worth), learning_a - learning_b)

    def knows_stones(self, players: Sequence[Entrant], states: Sequence[Belief]) -> bool:
        club = _club_of(states)
        if club.has_ranks:
            return all(
                player.start_rank is not None or variance < RANKED_VARIANCE
                for player, (_mean, variance, *_rest) in zip(players, states, strict=True)
            )
        doubt = sqrt(sum(variance for _mean, variance, *_rest in states))
        return club.handicap_games >= GAMES_TO_SUGGEST and doubt < DOUBT_TO_SUGGEST * club.stone

    def working(
        self, own: Sequence[Belief], other: Sequence[Belief], score: float, terms: Terms
    ) -> Working:
        has_score = bool(terms.sets) and Club().margin_lead(terms, score) is not None
        return Working(bool(terms.white), bool(terms.handicap), has_score)
