"""What the values mean that decide a result. One that is not surely known is asked about."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ladder.importing.options import Question, listed, quoted
from ladder.text.names import name_digest

MOST_ASKED = 30


class Meaning(NamedTuple):
    # The first side's score, where the value says who won.
    result: float | None = None
    walkover: bool = False
    timeout: bool = False
    casual: bool = False
    unplayed: bool = False

    def __str__(self) -> str:
        words = [_WORDS[name] for name in self._fields[1:] if getattr(self, name)]
        if self.result is not None:
            side = "draw" if self.result == 0.5 else "first" if self.result > 0.5 else "second"
            words.insert(0, _WORDS[side])
        return ", ".join(map(str, words or [_WORDS["played"]]))

    def mirrored(self) -> "Meaning":
        return self if self.result is None else self._replace(result=1 - self.result)


_WORDS = {
    "first": _("first player wins"),
    "second": _("second player wins"),
    "draw": _("a draw"),
    "walkover": _("a walkover"),
    "timeout": _("ended on time"),
    "casual": _("a casual game"),
    "unplayed": _("no game"),
    "played": _("an ordinary game"),
}
PLAYED, UNPLAYED = Meaning(), Meaning(unplayed=True)
# By the words that answer for them. In a column of points, the first side is that column's own.
MEANINGS = {
    "first": Meaning(1.0),
    "second": Meaning(0.0),
    "draw": Meaning(0.5),
    "first-walkover": Meaning(1.0, walkover=True),
    "second-walkover": Meaning(0.0, walkover=True),
    "walkover": Meaning(walkover=True),
    "timeout": Meaning(timeout=True),
    "casual": Meaning(casual=True),
    "played": PLAYED,
    "unplayed": UNPLAYED,
    "wins": Meaning(1.0),
    "loses": Meaning(0.0),
    "forfeits": Meaning(0.0, walkover=True),
}
_OF_POINTS = {
    "forfeits": _("that side forfeited"),
    "wins": _("that side wins"),
    "loses": _("that side loses"),
    "played": _("a real score"),
    "unplayed": _WORDS["unplayed"],
}
_OF_OTHERS = {answer: MEANINGS[answer] for answer in list(MEANINGS)[:-3]}
_OF_NAMES = {"player": _("a player"), "nobody": _("nobody, so no game")}


class Value(NamedTuple):
    """One distinct value of a column."""

    role: str
    text: str
    rows: int
    # How it is read, in words. It is blank while that is not known.
    reading: str
    # Each answer that it can be given, with its words.
    choices: Mapping[str, Any]
    answer: str = ""

    @property
    def key(self) -> str:
        return f"{self.role}:{self.text}"


def choices_for(role: str) -> Mapping[str, Any]:
    return {"points": _OF_POINTS, "name": _OF_NAMES}.get(role) or _OF_OTHERS


class Unsure(Exception):
    """A row has a value that will be asked about."""


class UnknownValues(Question):
    def __init__(self, values: list[Value]) -> None:
        self.values = values
        texts = listed([quoted(value.text) for value in values if not value.reading])
        super().__init__(
            _("It is not clear what this means: %(values)s.") % {"values": texts}, "means"
        )


class Glossary:
    """The answers for one file's values, and a count of how each was read."""

    def __init__(self, given: Mapping[str, str], remembered: Mapping[str, str]) -> None:
        """`given` is by `role:value` or by the value alone, and `remembered` by digests."""
        self._given = {name_digest(key): answer for key, answer in given.items()}
        self.remembered = dict(remembered)
        self._seen: Counter[tuple[str, str, Meaning | None]] = Counter()
        self.answer = cache(self._answer)

    def _answer(self, role: str, text: str) -> str:
        key = name_digest(f"{role}:{text}")
        answers = self._given.get(key), self._given.get(name_digest(text)), self.remembered.get(key)
        for answer in filter(None, answers):
            if answer in choices_for(role) or (role == "game" and answer not in MEANINGS):
                self.remembered[key] = answer
                return answer
        return ""

    def meaning(self, role: str, text: str, known: Meaning | None) -> Meaning | None:
        """Count the value. Return what it was said to mean, or else what it is known to."""
        meaning = MEANINGS.get(self.answer(role, text), known)
        self._seen[role, text, meaning] += 1
        return meaning

    @property
    def values(self) -> list[Value]:
        """The unknown values, and then the commonest others."""
        seen = sorted(self._seen.most_common(), key=lambda item: item[0][2] is not None)
        values = []
        for (role, text, meaning), rows in seen[:MOST_ASKED]:
            answer, choices = self.answer(role, text), choices_for(role)
            reading = "" if meaning is None else str(choices.get(answer, meaning))
            values.append(Value(role, text, rows, reading, choices, answer))
        return sorted(values, key=lambda value: (bool(value.reading), value.role))

    def check(self) -> None:
        if any(meaning is None for _role, _text, meaning in self._seen):
            raise UnknownValues(self.values)
