"""The one rule for which names another name may mean. A match is offered, and never assumed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from ladder.text.names import given_first, name_key, searchable, spelt_out

Words = tuple[str, ...]

# In anything shorter, one letter makes another name: Ian and Jan, or Sam B and Sam C.
_SHORTEST_WITH_A_SLIP = 4
_SHORTEST_NICKNAME = 3
_MOST_WORDS = 6


class NameMatcher:
    """Names are indexed, so that an import need not compare each with every other.

    Accents, case, punctuation and the order of words count for nothing. Numbers must agree,
    since they are how clubs tell namesakes apart.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        self._by_words: dict[Words, list[str]] = defaultdict(list)
        self._by_short_form: dict[Words, list[str]] = defaultdict(list)
        self._by_stem: dict[tuple[Words, str], list[tuple[str, str]]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for words in _spellings(name):
            self._by_letters[_run_together(words)].append(name)
            self._by_words[_in_order(words)].append(name)
            for short_form in _short_forms(words):
                self._by_short_form[short_form].append(name)
            for stem, word in _stems(words):
                self._by_stem[stem].append((name, word))

    def likely(self, name: str) -> list[str]:
        """Return the names that this one may mean, the likeliest first."""
        return list(dict.fromkeys([*self.spelt_like(name), *self.longer_or_shorter(name)]))

    def spelt_like(self, name: str) -> list[str]:
        """Return the names with the same letters, and then those that are one slip away."""
        same, slips = [], []
        for words in _spellings(name):
            same += self._by_letters.get(_run_together(words), [])
            same += self._by_words.get(_in_order(words), [])
            for stem, word in _stems(words):
                near = self._by_stem.get(stem, [])
                slips += [other for other, other_word in near if _is_a_slip(word, other_word)]
        return list(dict.fromkeys(same + slips))

    def longer_or_shorter(self, name: str) -> list[str]:
        """Return the names that this one is short for, and then those that are short for it."""
        found = []
        for words in _spellings(name):
            found += self._by_short_form.get(_in_order(words), [])
            for short_form in _short_forms(words):
                found += self._by_words.get(short_form, [])
        return list(dict.fromkeys(found))


def _spellings(name: str) -> list[Words]:
    """Müller is typed as Muller or as Mueller."""
    key = name_key(given_first(name))
    return [_words(spelling) for spelling in dict.fromkeys([key, spelt_out(key)])]


def _words(key: str) -> Words:
    words = re.findall(r"\d+|[^\d\s.,()_-]+", key) or [key]
    return tuple(word if _is_plain(word) else searchable(word) for word in words)


def _is_plain(word: str) -> bool:
    """Whether to compare it as it is. Many different Chinese names are alike in ASCII."""
    if word.isascii():
        return word.isalnum()
    return unicodedata.east_asian_width(word[0]) == "W"


def _run_together(words: Words) -> str:
    """Mary Ann is Maryann, but 1 12 is not 11 2."""
    return "".join(f" {word}" if word.isdigit() else word for word in words)


def _in_order(words: Iterable[str]) -> Words:
    return tuple(sorted(words))


def _short_forms(words: Words) -> list[Words]:
    """Robert Long may be Robert, Rob, R, Long, Rob Long, R Long or Robert L."""
    numbers = [word for word in words if word.isdigit()]
    parts = [word for word in words if not word.isdigit()]
    if not 0 < len(parts) <= _MOST_WORDS:
        return []
    given, *rest = parts
    cuts = [given[:length] for length in (1, *range(_SHORTEST_NICKNAME, len(given)))]
    forms: list[Words] = [(cut,) for cut in cuts]
    forms += [(cut, word) for cut in cuts for word in rest]
    forms += [(given, word[0]) for word in rest]
    for count in range(1, len(parts)):
        # An initial that is left alone says too little: Sam B is not B.
        forms += [form for form in combinations(parts, count) if len("".join(form)) > 1]
    return [_in_order([*form, *numbers]) for form in forms]


def _stems(words: Words) -> Iterator[tuple[tuple[Words, str], str]]:
    """Yield keys that names one slip apart share, each with the word that may have the slip.

    A key is the other words, and this word whole or less a letter.
    """
    for at, word in enumerate(words):
        if word.isalpha():
            others = _in_order(words[:at] + words[at + 1 :])
            yield (others, word), word
            if len(word) >= _SHORTEST_WITH_A_SLIP:
                for cut in range(len(word)):
                    yield (others, word[:cut] + word[cut + 1 :]), word


def _is_a_slip(word: str, other: str) -> bool:
    """For two words with a stem in common. Noah and Nora have one, and are two slips apart."""
    if len(word) != len(other):
        return True
    differing = [at for at in range(len(word)) if word[at] != other[at]]
    if len(differing) != 2:
        return len(differing) == 1
    first, second = differing
    return second == first + 1 and word[first] == other[second] and word[second] == other[first]
