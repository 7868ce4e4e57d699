"""A result's free-text score."""

import re

_POINTS = r"(\d+(?:\.\d)?½?|½)"
_PAIR = re.compile(rf"(?<![\w/.:-]){_POINTS}(\s?[-–:]\s?){_POINTS}(?![\w/:-])")


def flipped(score: str) -> str:
    """As the other side would say it."""
    return _PAIR.sub(r"\3\2\1", score)
