"""Reading a header as words: "Team 1 Player 2", "home_score", "SCORE (WINNER)", "set1_p2"."""

import re
from functools import lru_cache
from typing import NamedTuple

from ladder.importing.spellings.vocabulary import ENGLISH_HEADERS, HEADER_WORDS, by_word, plain

WINNER, LOSER = "winner", "loser"
POINT_WORDS: list[str] = ENGLISH_HEADERS["points"]
_LABELS = by_word(ENGLISH_HEADERS["labels"])
_MARKS = {mark: mark for mark in "ab123456789"} | by_word(ENGLISH_HEADERS["marks"])
_PARTS = {part: set(words) for part, words in ENGLISH_HEADERS["parts"].items()}
_TEAM, _SET, _FILLER = _PARTS["team"], _PARTS["set"], _PARTS["filler"]
_PEOPLE = (_PARTS["person"] | _PARTS["partner"] | _PARTS["forward"]) - {"name", "id"}
_ENGLISH = frozenset(POINT_WORDS).union(_LABELS, _MARKS, *_PARTS.values())
_ANY_LANGUAGE = _ENGLISH.union(HEADER_WORDS)
# "2nd set", or "2. Satz".
_NUMBER_THEN_SET = re.compile(r"(^\d|\d(?=st|nd|rd|th))(?:st|nd|rd|th)?(set|game|frame|leg)")


class Header(NamedTuple):
    """`side` is a label such as "home", a mark such as "1", or "" where none is given."""

    side: str
    points: str
    set_number: str
    person: bool
    team: bool
    partner: bool
    is_id: bool


@lru_cache(4096)
def squashed(header: str) -> str:
    """Return a header's letters and digits, in English if all its words are known."""
    text = _untranslated(header)
    english, words = _words(text, _ENGLISH), _words(text, _ANY_LANGUAGE)
    # The fewer words the likelier: "resultat" is not "result A T".
    likelier = words and not (english and len(english) <= len(words))
    # Small words alone make no header, or "Ada" would be "A da".
    if words and likelier and any(HEADER_WORDS.get(word, "of") not in _FILLER for word in words):
        text = "".join(word if word in _ENGLISH else HEADER_WORDS[word] for word in words)
    text = text.replace("firstname", "name").replace("givenname", "name")
    return _NUMBER_THEN_SET.sub(r"\2\1", text)


def _untranslated(header: str) -> str:
    return plain(re.sub(r"['’]s\b", "", header[:80]))


def initial(header: str, side: str) -> str:
    """Return the letter by which a cell may name this header's side, in the header's language."""
    words = _words(_untranslated(header), _ANY_LANGUAGE) or ()
    return next((word for word in words if HEADER_WORDS.get(word) == side), side)[0]


@lru_cache(4096)
def _words(text: str, known: frozenset[str]) -> tuple[str, ...] | None:
    """Split a text into known words, longest first. "winnerscore" does not start with "winners"."""
    for length in range(len(text), 0, -1):
        if text[:length] in known and (rest := _words(text[length:], known)) is not None:
            return (text[:length], *rest)
    return None if text else ()


def parsed(header: str) -> Header | None:
    """Parse a header. Return None unless all its words are about a side, a player or points."""
    words = _words(squashed(header), _ENGLISH)
    if not words or re.fullmatch(r"\d(.*\d)?", squashed(header)):
        return None
    labels = [_LABELS[word] for word in words if word in _LABELS]
    marks, set_number = [], ""
    for before, word in zip(["", *words], words, strict=False):
        if word in _MARKS and before in _SET and word not in "ab":
            set_number = _MARKS[word]
        elif word in _MARKS:
            marks.append((before not in _TEAM, _MARKS[word]))
    given = set(words)
    has_unnumbered_set = given & _SET - {"game"} and not set_number
    if labels[1:] or has_unnumbered_set or given <= _FILLER | {"id", "t", "p", "game"}:
        return None
    marks.sort(key=lambda mark: mark[0])
    return Header(
        side=labels[0] if labels else marks[0][1] if marks else "",
        points=next((word for word in POINT_WORDS if word in given), ""),
        set_number=set_number,
        # The last word says what a column holds: "Player 1 team" is no player.
        person=bool(given & _PEOPLE) and words[-1] not in _TEAM,
        team=bool(given & _TEAM),
        partner=bool(given & _PARTS["partner"]),
        is_id="id" in given,
    )


def colour_of(cell: str) -> str:
    """Return "white" or "black" if the cell names one, or else ""."""
    word = squashed(cell)
    return next((colour for colour in ("white", "black") if word in (colour, colour[0])), "")
