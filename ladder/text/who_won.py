"""A result as a sentence: who beat whom."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from ladder.text.by_language import kept_by_language


class Wording(NamedTuple):
    """A translated sentence, cut at its two names."""

    before: str
    between: str
    after: str


def in_words(a: str, b: str, result: float) -> str:
    if not b:
        points = "½" if result == 0.5 else f"{result:g}"
        return gettext("Bye for %(name)s (%(points)s)") % {"name": a, "points": points}
    first, second = (b, a) if result < 0.5 else (a, b)
    return _sentence(first, second, result, players=2 if " & " in first else 1)


@kept_by_language
def wording(result: float, players: int) -> Wording:
    """Return the words around the names, for a list that gives each side a line, winners first."""
    return Wording(*_sentence("\0", "\0", result, players).split("\0"))


def _sentence(first: str, second: str, result: float, players: int) -> str:
    """In many languages the verb agrees with the number of `players` on a side."""
    if result == 0.5:
        # Translators: Keep the names in this order. Lists break the line after the first.
        sentence = ngettext("%(a)s drew with %(b)s", "%(a)s drew with %(b)s", players)
        return sentence % {"a": first, "b": second}
    # Translators: Keep the names in this order. Lists break the line after the first.
    sentence = ngettext("%(winner)s beat %(loser)s", "%(winner)s beat %(loser)s", players)
    return sentence % {"winner": first, "loser": second}
