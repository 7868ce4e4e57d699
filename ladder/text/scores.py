"""A result's free-text score."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ratings.results import outcome, score_by_sets

Pair = tuple[float, float]

# In a best of nine. A higher score is of points.
_MOST_SETS_WON = 5

_NUMBER = r"\d{0,9}½|\d{0,9}\.\d{1,20}|\d{1,9}"
_DASH = r"\s*[-–—−:/x]\s*"
_PAIR = re.compile(f"(-?(?:{_NUMBER}))({_DASH})(-?(?:{_NUMBER}))", re.ASCII)
_WITH_DETAIL = re.compile(rf"{_PAIR.pattern}\s*\([^()]*\)")
_DECIMAL_COMMAS = re.compile(rf"(\d+(?:,\d)?)({_DASH})(\d+(?:,\d)?)")
_HALVES = re.compile(r"1/2(\s*[-–—:]\s*)1/2")
_TIEBREAK = re.compile(r"((?<=\d)|(?<=7[-–:]6)\s|(?<=6[-–:]7)\s)\(\d+([-–:]\d+)?\)")
_POINTS = r"(\d+(?:[.,]\d)?½?|½)"
_PAIR_IN_TEXT = re.compile(rf"(?<![\w/.:-]){_POINTS}(\s?[-–:]\s?){_POINTS}(?![\w/:–-])")


@lru_cache(4096)
def number(text: str) -> float | None:
    text = "½" if text == "1/2" else text.replace(",", ".").removesuffix(".")
    if (
        not re.fullmatch(f"-?({_NUMBER})([eE](-\\d{{1,3}}|\\+0\\d))?", text, re.ASCII)
        or "½" in text[:-1]
    ):
        return None
    return float(text.replace("½", ".5"))


@lru_cache(4096)
def pairs(text: str) -> tuple[Pair, ...]:
    """Return the sets of a score such as "6-3, 7-6(5)", or none if it holds anything else."""
    if len(text) > 200:
        return ()
    text = _HALVES.sub(r"½\1½", text)
    text = text.replace(",", ".") if _DECIMAL_COMMAS.fullmatch(text) else _TIEBREAK.sub("", text)
    if _PAIR.sub("", text).strip(" ,;|/()[]"):
        return ()
    found = tuple((number(a) or 0, number(b) or 0) for a, _dash, b in _PAIR.findall(text))
    if len(found) > 1 and _WITH_DETAIL.fullmatch(text):
        (own, other), *detail = found
        # Brackets hold the half-time score or the sets, or else the penalties after a draw.
        penalties = own == other and len(detail) == 1 and max(detail[0]) > own
        return found if penalties else found[:1]
    return found


def by_sets(sets: Sequence[Pair]) -> float | None:
    """Return the first side's result, going by who won more sets."""
    return score_by_sets(sets) if sets else None


def contradicts(score: str, result: float) -> bool:
    """Whether the score can be read, and gives the first side another outcome than `result`."""
    by_score = by_sets(pairs(score))
    return by_score is not None and outcome(by_score) != outcome(result)


def contradicts_colours(score: str, result: float, white: str) -> bool:
    """Whether a go score, such as B+R, names the loser's colour. `white` is "a", "b" or blank."""
    colour = re.match(r"([BW])\s?\+", score.upper())
    if not (colour and white) or outcome(result) == "draw":
        return False
    white_won = (white == "a") == (result > 0.5)
    return white_won != (colour[1] == "W")


def flipped(score: str) -> str:
    """Return the score as the other side would say it."""
    if _DECIMAL_COMMAS.fullmatch(score):
        pair = _DECIMAL_COMMAS
    else:
        # Among words, a date or a fraction must not be taken for a set.
        pair = _PAIR if pairs(score) and not _HALVES.search(score) else _PAIR_IN_TEXT
    return pair.sub(r"\3\2\1", score)


def winner_first(score: str, result: float) -> str:
    return flipped(score) if result < 0.5 else score


@lru_cache(4096)
def sets_in(score: str) -> tuple[Pair, ...]:
    """Return the sets in a score, whatever words stand around them."""
    found = _PAIR_IN_TEXT.findall(score)
    return pairs(score) or tuple((number(own) or 0, number(other) or 0) for own, _, other in found)


@lru_cache(4096)
def sets_won(score: str, result: float) -> tuple[int, int] | None:
    """Return each side's sets, unless the score is of points alone or gives another outcome."""
    sets = sets_in(score)
    if not sets or outcome(score_by_sets(sets)) != outcome(result):
        return None
    own, other = sets[0] if len(sets) == 1 else _sets_won(sets)[0]
    are_sets = all(count in range(_MOST_SETS_WON + 1) for count in (own, other))
    return (int(own), int(other)) if are_sets else None


def for_result(score: str, result: float) -> str:
    """Return what is left of a score once its game has another winner.

    It was typed winner first, so it is turned round. One that can't be, such as W+3.5, goes.
    """
    for version in (score, flipped(score)):
        by_score = by_sets(sets_in(version))
        if by_score is not None and outcome(by_score) == outcome(result):
            return version
    return ""


def can_be_one_game(score: str, other: str) -> bool:
    """Whether two scores agree as far as both go, as 3-1 does with four sets."""
    first, second = sets_in(score), sets_in(other)
    if not (first and second):
        return True
    return first in (second, _sets_won(second)) or second == _sets_won(first)


def are_one_either_way(score: str, other: str) -> bool:
    """Whether one score may be the other, as it is or turned round."""
    if not (sets_in(score) and sets_in(other)):
        return score.casefold() == other.casefold()
    return can_be_one_game(score, other) or can_be_one_game(score, flipped(other))


def are_the_same_points(score: str, other: str) -> bool:
    """Whether they agree in more than chance would. 11-7 does, and 1-0 and 3-1 don't."""
    sets = sets_in(score)
    if not sets:
        return score.casefold() == other.casefold() and any(map(str.isdigit, score))
    return sets == sets_in(other) and (len(sets) > 1 or max(sets[0]) > _MOST_SETS_WON)


def _sets_won(sets: Sequence[Pair]) -> tuple[Pair]:
    won = sum(own > other for own, other in sets)
    lost = sum(own < other for own, other in sets)
    return ((won, lost),)
