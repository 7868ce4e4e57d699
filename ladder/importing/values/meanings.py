"""What the values mean that decide a result. One that is not surely known is asked about."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ladder.importing.questions import Answers, Question
from ladder.importing.refusals import quoted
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
OF_NAMES = {"player": _("A new player"), "nobody": _("Nobody: leave it out")}


def _choices_for(role: str) -> Mapping[str, Any]:
    return _OF_POINTS if role == "points" else _OF_OTHERS


class Unsure(Exception):
    """A row has a value that will be asked about. The arguments are its players' names."""


class Glossary:
    """The answers for one file's values, and a count of how each was read."""

    def __init__(self, answers: Answers, remembered: Mapping[str, str]) -> None:
        """What a sheet has `remembered` is by digests, since a value may be a name."""
        self.answers, self.remembered = answers, dict(remembered)
        self._seen: Counter[tuple[str, str, Meaning | None]] = Counter()
        self.answer = cache(self._answer)

    def _answer(self, role: str, text: str) -> str:
        key = name_digest(f"{role}:{text}")
        given = self.answers[f"means:{role}:{text}"], self.answers[f"means:{text}"]
        choices = _choices_for(role)
        for answer in filter(None, (*given, self.remembered.get(key))):
            if answer in choices or (role == "game" and answer not in MEANINGS):
                self.remembered[key] = answer
                return answer
        return ""

    def of_name(self, name: str, answer: str = "") -> str:
        """Return the answer about a name, or else the last one. It is kept if it names nobody."""
        key = name_digest(f"name:{name}")
        answer = answer or self.answers[f"name:{name}"] or self.remembered.get(key, "")
        self.remembered.pop(key, None)
        if answer in OF_NAMES:
            self.remembered[key] = answer
        return answer

    def meaning(self, role: str, text: str, known: Meaning | None) -> Meaning | None:
        """Count the value. Return what it was said to mean, or else what it is known to."""
        meaning = MEANINGS.get(self.answer(role, text), known)
        self._seen[role, text, meaning] += 1
        return meaning

    def ask(self, first_side: str) -> None:
        """Ask about the unknown values, and let the commonest others be read otherwise."""
        seen = sorted(self._seen.most_common(), key=lambda item: item[0][2] is not None)
        side = gettext("The first player is the one under %(column)s.")
        seat = gettext("The first player, or [A], is the one under %(column)s.")
        for (role, text, meaning), count in seen[:MOST_ASKED]:
            choices = _choices_for(role)
            words = ngettext(
                "What does %(value)s mean, in %(count)s row?",
                "What does %(value)s mean, in %(count)s rows?",
                count,
            )
            wording = words % {"value": quoted(text), "count": count}
            question = Question(f"means:{role}:{text}", wording, choices)
            if meaning is None:
                hint = (seat if "[" in text else side) % {"column": quoted(first_side)}
                self.answers.ask(question._replace(details=[hint]))
            else:
                reading = str(choices.get(self.answer(role, text), meaning))
                self.answers.ask(question._replace(reading=reading))
