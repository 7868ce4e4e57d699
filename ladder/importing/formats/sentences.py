"""Games written as plain lines: "Ada - Bo 1 - 0", or "4/3/25 Ada beat Bo"."""

import re
from collections.abc import Iterator

from ladder.importing.formats.lines import Numbered
from ladder.importing.spellings.vocabulary import CELL_WORDS

_POINTS = r"(?:1/2|½|\d{1,3}(?:\.5|½)?)"
_PAIR = rf"{_POINTS} ?[-–:] ?{_POINTS}"
# A tab or a wide gap ends a cell, so no name holds one.
_NAME = r"[^\W\d](?:[^,;|\s]| (?! )){0,80}?"
_DAY = r"\d{1,4}[-./]\d\d?(?:[-./]\d{1,4})?\.?"
_BEAT, _VERSUS = ("|".join(CELL_WORDS[meaning]) for meaning in ("beat", "versus"))
_BULLET = r"[-*•·>]|\d{1,3}\)|\d{1,3}\.(?=\s)"
_SENTENCE = re.compile(
    rf"(?:(?:{_BULLET})\s*)?(?:(?P<day>{_DAY}):?\s+)?(?P<a>{_NAME}) +"
    rf"(?:(?P<beat>{_BEAT})\.?|[-–]|(?:{_VERSUS})\.?|(?P<between>{_PAIR})) +"
    rf"(?P<b>{_NAME})(?:[:,]?\s+(?P<score>{_PAIR}(?:,? +{_PAIR})*))?"
)


def are_sentences(text: str) -> bool:
    lines = [line for line in text[:10_000].splitlines() if line.strip()]
    return sum(bool(_match(line)) for line in lines) > len(lines) / 2


def rows_of(text: str) -> Iterator[Numbered]:
    yield 0, ["Date", "Player 1", "Player 2", "Score", "Winner"]
    for number, line in enumerate(text.splitlines(), 1):
        if game := _match(line):
            score, winner = game["score"] or game["between"], game["beat"] and game["a"]
            yield number, [game["day"] or "", game["a"], game["b"], score or "", winner or ""]
        elif line.strip():
            # A date on its own heads the games below it.
            yield number, [line]


def _match(line: str) -> re.Match[str] | None:
    return _SENTENCE.fullmatch(line[:300].replace("\xa0", " ").strip())
