"""A result's free-text score."""

import re

_POINTS = r"(\d+(?:\.\d)?½?|½)"
_PAIR = re.compile(rf"(?<![\w/.:-]){_POINTS}(\s?[-–:]\s?){_POINTS}(?![\w/:-])")


def flipped(score: str) -> str:
    """As the other side would say it."""
    return _PAIR.sub(r"\3\2\1", score)


def winner_first(score: str, result: float) -> str:
    return flipped(score) if result < 0.5 else score


def favours(score: str, result: float) -> bool:
    """Whether the side that won the result also won most sets of the score."""
    sets = (
        [float(points.replace("½", ".5")) for points in one[::2]] for one in _PAIR.findall(score)
    )
    return sum((own > other) - (own < other) for own, other in sets) * (result - 0.5) > 0
