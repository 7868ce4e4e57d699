"""What a single cell can say: yes or no, a number, a score."""

import re
from collections.abc import Sequence
from functools import lru_cache

Pair = tuple[float, float]

BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "#ref!"}
DRAW_WORDS = {"draw", "drawn", "drew", "tie", "tied", "remis", "jigo", "stalemate"}
_YES = {"true", "yes", "y", "t", "1", "x", "✓", "wahr", "vrai", "ja"}
_NO = {"false", "no", "n", "f", "0", "falsch", "faux", "nein"}
_NUMBER = r"\d{0,9}½|\d{0,9}\.\d{1,20}|\d{1,9}"
_DASH = r"\s*[-–—−:/x]\s*"
_PAIR = re.compile(f"({_NUMBER}){_DASH}({_NUMBER})", re.ASCII)
_DECIMAL_COMMAS = re.compile(rf"\d+(,\d)?{_DASH}\d+(,\d)?")
_TIEBREAK = re.compile(r"((?<=\d)|(?<=7[-–:]6)\s|(?<=6[-–:]7)\s)\(\d+([-–:]\d+)?\)")


def flag(text: str) -> bool | None:
    word = text.lower()
    return True if word in _YES else False if word in _NO else None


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
    """The sets of a score such as "6-3, 7-6(5)". Nothing, if the text holds anything else."""
    if len(text) > 200:
        return ()
    text = re.sub(r"1/2(\s*[-–—:]\s*)1/2", r"½\1½", text)
    text = text.replace(",", ".") if _DECIMAL_COMMAS.fullmatch(text) else _TIEBREAK.sub("", text)
    if _PAIR.sub("", text).strip(" ,;|/()[]"):
        return ()
    return tuple((number(a) or 0, number(b) or 0) for a, b in _PAIR.findall(text))


def by_sets(sets: Sequence[Pair]) -> float | None:
    """The first side's result: most sets wins."""
    lead = sum((own > other) - (own < other) for own, other in sets)
    return None if not sets else 1.0 if lead > 0 else 0.0 if lead < 0 else 0.5


def is_chess_result(text: str) -> bool:
    return pairs(text) in (((1, 0),), ((0, 1),), ((0.5, 0.5),))


def whole_number(text: str) -> int | None:
    """Also of a board size written 19x19."""
    match = re.fullmatch(r"(\d{1,4})(?:[.,]0+|\s*[x×X]\s*\1)?", text, re.ASCII)
    return int(match[1]) if match else None
