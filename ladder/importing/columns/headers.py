"""Reading a header as words: "Team 1 Player 2", "home_score", "SCORE (WINNER)", "set1_p2"."""

import re
from functools import lru_cache
from typing import NamedTuple

from ladder.names import searchable

WINNER, LOSER = "winner", "loser"
_LABELS = {
    **dict.fromkeys(("winner", "winners", "winning", "victor", "whowon", "wonby", "w"), WINNER),
    **dict.fromkeys(("loser", "losers", "losing", "looser", "victim", "wholost", "l"), LOSER),
    **dict.fromkeys(("opponent", "opponents", "opp", "against", "their"), "opponent"),
    **dict.fromkeys(("your", "my"), "player"),
    **dict.fromkeys(("away", "visitor", "guest"), "away"),
    **dict.fromkeys(("defender", "challenged", "challengee"), "defender"),
    **{word: word for word in ("home", "challenger", "left", "right")},
    **{word: word for word in ("white", "black", "red", "blue", "yellow", "green")},
}
_MARKS = {
    **{mark: mark for mark in "ab123456789"},
    "one": "1",
    "first": "1",
    "two": "2",
    "second": "2",
}
_TEAM = {"team", "side", "pair", "t"}
_PERSON = {"player", "players", "name", "names", "p", "user", "username", "competitor", "id"}
_PARTNER = {"partner", "teammate", "defense", "defence", "goalie", "keeper", "back"}
_FORWARD = {"offense", "offence", "attack", "attacker", "forward", "striker", "front"}
_SET = {"set", "game", "frame", "leg", "s", "g"}
# Where a file counts several things, the earliest of these decides the match.
POINT_WORDS = (
    "sets",
    "games",
    "frames",
    "racks",
    "legs",
    "score",
    "scores",
    "goals",
    "result",
    "wins",
    "won",
    "win",
    "points",
    "pts",
)
_FILLER = {"of", "the", "final", "total", "full", "match", "who"}
_VOCABULARY = {
    *_LABELS,
    *_MARKS,
    *_TEAM,
    *_PERSON,
    *_PARTNER,
    *_FORWARD,
    *_SET,
    *POINT_WORDS,
    *_FILLER,
}
_LONGEST_FIRST = sorted(_VOCABULARY, key=len, reverse=True)


class Header(NamedTuple):
    """`side` is a label such as "home", a mark such as "1", or "" where none is given."""

    side: str
    points: str
    set_number: str
    person: bool
    team: bool
    partner: bool
    is_id: bool


def squashed(header: str) -> str:
    plain = re.sub(r"'s\b", "", searchable(header[:80]))
    plain = (
        "".join(filter(str.isalnum, plain))
        .replace("firstname", "name")
        .replace("givenname", "name")
    )
    return re.sub(r"(\d)(?:st|nd|rd|th)(set|game|frame|leg)", r"\2\1", plain)


@lru_cache(4096)
def _words(text: str) -> tuple[str, ...] | None:
    """With backtracking, because "winnerscore" starts with "winners"."""
    for word in _LONGEST_FIRST:
        if text.startswith(word) and (rest := _words(text[len(word) :])) is not None:
            return (word, *rest)
    return None if text else ()


def parsed(header: str) -> Header | None:
    """None unless the header is made wholly of words about a side, a player or points."""
    words = _words(squashed(header))
    if not words or squashed(header).isdigit():
        return None
    labels = [_LABELS[word] for word in words if word in _LABELS]
    marks, set_number = [], ""
    for before, word in zip(["", *words], words, strict=False):
        if word in _MARKS and before in _SET and word not in "ab":
            set_number = _MARKS[word]
        elif word in _MARKS:
            marks.append((before not in _TEAM, _MARKS[word]))
    given = set(words)
    if (
        labels[1:]
        or (given & _SET - {"game"} and not set_number)
        or given <= _FILLER | {"id", "t", "p", "game"}
    ):
        return None
    marks.sort(key=lambda mark: mark[0])
    return Header(
        side=labels[0] if labels else marks[0][1] if marks else "",
        points=next((word for word in POINT_WORDS if word in given), ""),
        set_number=set_number,
        person=bool(given & (_PERSON | _PARTNER | _FORWARD) - {"name", "id"}),
        team=bool(given & _TEAM),
        partner=bool(given & _PARTNER),
        is_id="id" in given,
    )
