"""A Gaussian belief about each player's strength, in log-odds, updated after every game.

The constants were fitted once, to real and simulated clubs together. See docs/ratings.md.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import exp, log, pi, sqrt
from typing import NamedTuple

from ratings.go_ranks import RANKS_A_STONE
from ratings.results import Entrant, Results, Terms, outcome, score_by_sets
from ratings.systems.base import Rating, System

START, POINTS_PER_LOG_ODDS = 1200, 400 / log(10)
DOUBTFUL_ABOVE = 110
FIRST_VARIANCE, VARIANCE_PER_DAY, VARIANCE_PER_GAME = 2.5, 0.0001, 0.0006
# A newcomer is expected to gain this much, and each game uses up a share of what is left.
LEARNING, LEARNT_PER_GAME = 1.3, 0.016
# What each partner's strength counts for in doubles.
PARTNER_WEIGHT = 0.77
# A margin of the club's usual size suggests this lead, with this variance. None counts as more
# than three times the usual. Beside a margin, the bare result counts for a share of itself.
USUAL_MARGIN_LEAD, MARGIN_VARIANCE, WIDEST_MARGIN, RESULT_BESIDE_MARGIN = 2.0, 3.8, 3.0, 0.3
# Averaging a logistic curve over a Gaussian flattens it, by about this much for each variance.
_FLATTENING = pi / 8
_LONGEST_ODDS = 30.0
# Added to the club's variances in each game, since early games can mislead.
_STILL_LEARNING = 0.00003
# Stones are learnt only from two players whose variances sum to less. Among strangers, a fair
# handicap game would be taken to show that stones are worthless.
KNOWN_PAIR_VARIANCE = 0.8
# They are suggested after so many such games, to a pair whose gap is known to so many stones.
GAMES_TO_SUGGEST, DOUBT_TO_SUGGEST = 10, 1.5


def _narrowed(variance: float, information: float) -> float:
    """Return a variance after some evidence. No one game takes away more than nine tenths."""
    kept = 1.0 - variance * information
    return variance * (kept if kept > 0.1 else 0.1)


def _full_board_stones(terms: Terms) -> float:
    return terms.handicap * RANKS_A_STONE[terms.board_size]


@dataclass(slots=True)
class Club:
    """What is learnt of the whole ladder. Each estimate is a Gaussian too."""

    # How far a lead decides games here. It is below 1 where luck does much.
    sharpness: float = 1.0
    sharpness_variance: float = 0.05
    # How much weaker newcomers are here than their ratings say.
    newcomers: float = 0.0
    newcomers_variance: float = 0.25
    # What having White is worth, and each handicap stone. In go the first is Black's first move,
    # less komi, and so may be negative.
    white: float = 0.0
    white_variance: float = 0.1
    stone: float = 0.4
    stone_variance: float = 0.04
    handicap_games: int = 0
    # The mean square of the margins, and the games behind it. It starts as after a few.
    margin_square: float = 1.0
    margins: int = 3

    def advantage(self, terms: Terms) -> tuple[float, float]:
        """Return what the colours and stones add to side A's lead, and its variance."""
        stones = _full_board_stones(terms)
        worth = self.white - stones * self.stone
        variance = self.white_variance + stones**2 * self.stone_variance
        return (worth if terms.white == "a" else -worth), variance

    def learn_advantage(self, terms: Terms, surprise: float, information: float) -> None:
        for_white = surprise if terms.white == "a" else -surprise
        self.white += self.white_variance * for_white
        self.white_variance = _narrowed(self.white_variance, information) + _STILL_LEARNING
        if stones := _full_board_stones(terms):
            self.handicap_games += 1
            self.stone -= stones * self.stone_variance * for_white
            self.stone_variance = (
                _narrowed(self.stone_variance, stones**2 * information) + _STILL_LEARNING
            )

    def margin_lead(self, terms: Terms, score: float) -> float | None:
        """Return the lead that the points suggest, if they agree with the result."""
        own = sum([points for points, _ in terms.sets])
        other = sum([points for _, points in terms.sets])
        by_sets = score_by_sets(terms.sets)
        if min(own, other) < 0 or outcome(by_sets) != outcome(score):
            return None
        margin = (own - other) / sqrt(own + other + 1)
        # A win on sets with fewer points is the narrowest win, and no worse.
        if margin * (by_sets - 0.5) < 0:
            margin = 0.0
        # A mistyped score must not set the club's scale for good.
        square = min(margin * margin, WIDEST_MARGIN**2 * self.margin_square)
        self.margin_square += (square - self.margin_square) / self.margins
        self.margins += 1
        usual = sqrt(self.margin_square)
        return USUAL_MARGIN_LEAD * max(-WIDEST_MARGIN, min(margin / usual, WIDEST_MARGIN))


# Mean, variance, the day of the last game, the share of the learning that is left, and the club.
# A bare tuple, because two are made for every result. Before a first game the day is 0.
Belief = tuple[float, float, int, float, Club | None]
Tracks = Mapping[int, list[Belief]]
# Each result's score, day and terms.
Games = Iterable[tuple[float, int, Terms]]
_NEWCOMER: Belief = (0.0, FIRST_VARIANCE, 0, 1.0, None)


class Working(NamedTuple):
    has_colours: bool
    has_stones: bool
    has_score: bool


def _variance_on(belief: Belief, day: int) -> float:
    """Doubt grows with each day since the last game, up to a newcomer's."""
    _mean, variance, last_day, _learning, _club = belief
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
        1.0 / (club.sharpness_variance + _STILL_LEARNING) + spread * flat_lead * flat_lead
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
    change = variance * surprise + LEARNING * LEARNT_PER_GAME * learning
    return (
        mean if lost and change > 0 else mean + change,
        _narrowed(variance, information) + VARIANCE_PER_GAME,
        day,
        learning * (1.0 - LEARNT_PER_GAME),
        club,
    )


def _club_of(beliefs: Sequence[Belief]) -> Club:
    """Return what has been learnt of the club. Only someone who has played carries it."""
    for _mean, _variance, _last_day, _learning, club in beliefs:
        if club is not None:
            return club
    return Club()


@dataclass(frozen=True)
class Bayes(System[Belief]):
    key = "bayes"
    name = "Bayes"
    team_sizes = (1, 2)
    reads = ("board_size", "handicap", "white", "sets")
    columns = ("deviation",)
    weighs_handicap = True

    def start(self, player: Entrant) -> Belief:
        return _NEWCOMER

    def play(self, results: Results, tracks: Mapping[int, list[Belief]]) -> list[float]:
        # A copy, so that trying out a next game teaches the real club nothing.
        club = replace(_club_of([track[-1] for track in tracks.values()]))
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
        _mean, variance, _last_day, _learning, _club = state
        deviation = POINTS_PER_LOG_ODDS * sqrt(variance)
        return Rating(self.value(state), deviation, doubtful=deviation > DOUBTFUL_ABOVE)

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

    def knows_stones(self, states: Sequence[Belief]) -> bool:
        club = _club_of(states)
        doubt = sqrt(sum(variance for _mean, variance, *_rest in states))
        return club.handicap_games >= GAMES_TO_SUGGEST and doubt < DOUBT_TO_SUGGEST * club.stone

    def working(
        self, own: Sequence[Belief], other: Sequence[Belief], score: float, terms: Terms
    ) -> Working:
        has_score = bool(terms.sets) and Club().margin_lead(terms, score) is not None
        return Working(bool(terms.white), bool(terms.handicap), has_score)
