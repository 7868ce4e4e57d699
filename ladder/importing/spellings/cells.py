"""What a single cell can say: nothing, yes or no, a count, a bye, a forfeit."""

import re
from functools import lru_cache

from ladder.importing.spellings.vocabulary import CELL_WORDS, HEADER_WORDS, means, plain
from ladder.text.scores import pairs

BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "#ref!"}
_MARKS = {**dict.fromkeys("ytj1x✓", True), **dict.fromkeys("nf0", False)}
_DITTO_MARKS = {'"', "''", "〃", "”", "“", "„", '-"-'}
# How a game that was not played is written in chess: +:-, --+, 0F-1F.
_SIGNS = re.compile(r"(\+|-{1,2}|–)\s*[-–:/]?\s*(\+|-{1,2}|–)")
_MARKED_POINTS = re.compile(r"([01])([a-z]{1,2})\s*[-–:]\s*([01])\2?", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.*[\d)]|.*\s|)\s*[(\[]?([^\W\d][^\d()\[\]]*)[)\]]?")
_WITH = re.compile(rf"(^|\s)({'|'.join(CELL_WORDS['remark_starts'])})$", re.IGNORECASE)


def flag(text: str) -> bool | None:
    if means(text, "yes") or means(text, "no"):
        return means(text, "yes")
    return _MARKS.get(text.lower())


def is_ditto(text: str) -> bool:
    return text in _DITTO_MARKS or (len(text) < 7 and means(text, "ditto"))


def is_nobody(name: str) -> bool:
    """Whether a name is a bye or a placeholder, perhaps numbered."""
    return plain(name).rstrip("0123456789") in CELL_WORDS["nobody"] or set(name) == {"?"}


def rules_out_a_bye(name: str) -> bool:
    """Whether it stands for an opponent who is not known, or says that the player was away."""
    return set(name) == {"?"} or name.startswith("#") or means(name, "no_bye")


def is_forfeit(text: str) -> bool:
    """Whether the cell marks a forfeit. A lone letter does so only after a score."""
    return len(plain(text)) > 1 and means(text, "forfeit")


def bears_on_counting(text: str) -> bool:
    """Whether it is a word for a forfeit, a casual game or one that was called off."""
    # TBD is as likely to be a venue.
    is_called_off = means(text, "unplayed") and not (means(text, "nobody") or means(text, "versus"))
    is_doubtful = any(means(text, word) for word in ("forfeit", "casual", "may_not_count"))
    return len(text) > 2 and (is_doubtful or is_called_off)


@lru_cache(4096)
def without_forfeit(text: str) -> tuple[str, bool]:
    """Return a result or score less any mark of a forfeit, and whether it had one."""
    if is_forfeit(text):
        return "", True
    if len(text) > 100:
        return text, False
    if (signs := _SIGNS.fullmatch(text)) and text.strip("-– ") and signs[1] + signs[2] != "++":
        return "-".join("1" if sign == "+" else "0" for sign in signs.groups()), True
    if (points := _MARKED_POINTS.fullmatch(text)) and means(points[2], "forfeit"):
        return f"{points[1]}-{points[3]}", True
    if (ending := _LAST_WORD.fullmatch(text)) and means(ending[2], "forfeit"):
        rest = ending[1].strip()
        # "Dev K" is a name, and "1:0 k" a forfeit.
        if pairs(rest) or is_forfeit(ending[2]):
            return _WITH.sub("", rest), True
    return text, False


def is_chess_result(text: str) -> bool:
    return text == "1/2" or pairs(text) in (((1, 0),), ((0, 1),), ((0.5, 0.5),))


def round_number(text: str) -> int | None:
    """Read 3, R3 or Round 3. In 3.1, as PGN has it, the rest is a board or a game of that round."""
    match = re.fullmatch(r"([^\W\d]*)\.? ?([0-9]{1,3})(?:[.,][0-9]*)*", text)
    word = plain(match[1]) if match else ""
    is_a_round = HEADER_WORDS.get(word, word) in ("", "r", "rd", "round")
    return int(match[2]) if match and is_a_round else None


def whole_number(text: str) -> int | None:
    """Read a whole number, or a board size written as 19x19."""
    match = re.fullmatch(r"(\d{1,4})(?:[.,]0+|\s*[x×X]\s*\1)?", text, re.ASCII)
    return int(match[1]) if match else None
