"""What a single cell can say: nothing, yes or no, a count, a result."""

import re

from ladder.scores import pairs

BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "#ref!"}
DRAW_WORDS = {"draw", "drawn", "drew", "tie", "tied", "remis", "jigo", "stalemate"}
_YES = {"true", "yes", "y", "t", "1", "x", "✓", "wahr", "vrai", "ja"}
_NO = {"false", "no", "n", "f", "0", "falsch", "faux", "nein"}


def flag(text: str) -> bool | None:
    word = text.lower()
    return True if word in _YES else False if word in _NO else None


def is_chess_result(text: str) -> bool:
    return pairs(text) in (((1, 0),), ((0, 1),), ((0.5, 0.5),))


def whole_number(text: str) -> int | None:
    """Also of a board size written 19x19."""
    match = re.fullmatch(r"(\d{1,4})(?:[.,]0+|\s*[x×X]\s*\1)?", text, re.ASCII)
    return int(match[1]) if match else None
