"""Go ranks: bands of 100 points, with 1 dan from 2050 up to 2150."""

import math
import re

FIRST_DAN = 2100
WEAKEST_KYU = 30
STRONGEST_DAN = 9
MOST_STONES = 9
# How many ranks a handicap stone makes up for, on each size of board.
RANKS_A_STONE = {19: 1, 13: 2.5, 9: 6}


def grade(rating: float) -> str:
    band = math.floor((rating - FIRST_DAN + 50) / 100)
    return f"{min(band + 1, STRONGEST_DAN)}d" if band >= 0 else f"{min(-band, WEAKEST_KYU)}k"


def rating_of(rank: str) -> float | None:
    """The middle of a rank such as "5k" or "2 dan", or None where the text is no rank."""
    # The number may be an ordinal, as in "5. Kyu" or "1er dan".
    match = re.fullmatch(r"([1-9][0-9]?)(?:\.|\.?º|er?)?[ -]*(k|kyu|d|dan)", rank.strip().lower())
    if not match:
        return None
    number = int(match[1])
    if match[2].startswith("k"):
        return FIRST_DAN - 100 * number if number <= WEAKEST_KYU else None
    return FIRST_DAN + 100 * (number - 1) if number <= STRONGEST_DAN else None


def rank_of(rating: float) -> str | None:
    """The rank whose middle is exactly this rating, if there is one."""
    return grade(rating) if rating_of(grade(rating)) == rating else None
