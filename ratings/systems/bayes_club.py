"""What Bayes learns of a whole ladder, beside what it learns of each player."""

from dataclasses import dataclass
from math import sqrt

from ratings.go_ranks import RANKS_A_STONE
from ratings.results import Terms, outcome, score_by_sets

# A margin of the club's usual size suggests this lead, with this variance. None counts as more
# than three times the usual. Beside a margin, the bare result counts for a share of itself.
USUAL_MARGIN_LEAD, MARGIN_VARIANCE, WIDEST_MARGIN, RESULT_BESIDE_MARGIN = 2.0, 3.8, 3.0, 0.3
# Added to the club's variances in each game, since early games can mislead.
STILL_LEARNING = 0.00003


def narrowed(variance: float, information: float) -> float:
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
    # Ratings are on the scale of go ranks, since some players' ranks were known.
    has_ranks: bool = False
    # It has been through the history, and is more than a first guess.
    is_learnt: bool = False

    def advantage(self, terms: Terms) -> tuple[float, float]:
        """Return what the colours and stones add to side A's lead, and its variance."""
        stones = _full_board_stones(terms)
        worth = self.white - stones * self.stone
        variance = self.white_variance + stones**2 * self.stone_variance
        return (worth if terms.white == "a" else -worth), variance

    def learn_advantage(self, terms: Terms, surprise: float, information: float) -> None:
        for_white = surprise if terms.white == "a" else -surprise
        self.white += self.white_variance * for_white
        self.white_variance = narrowed(self.white_variance, information) + STILL_LEARNING
        if stones := _full_board_stones(terms):
            self.handicap_games += 1
            self.stone -= stones * self.stone_variance * for_white
            self.stone_variance = (
                narrowed(self.stone_variance, stones**2 * information) + STILL_LEARNING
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
