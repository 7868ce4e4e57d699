"""The words that files use, in every language of the `languages` folder."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR

from ladder.text.names import unaccented_key


def data_file(path: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(path).read_text("utf-8"))


def by_word(lists: Mapping[str, list[str]]) -> dict[str, str]:
    """Return the name of the list that each word is in."""
    return {word: name for name, words in lists.items() for word in words}


ENGLISH_HEADERS = data_file("headers.toml")
_LANGUAGES = {
    file.name.removesuffix(".toml"): data_file(f"languages/{file.name}")
    for file in sorted(files(__package__).joinpath("languages").iterdir(), key=str)
}


@lru_cache(4096)
def plain(text: str) -> str:
    """Return a short text's letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unaccented_key(text[:80])))


def _by_meaning() -> dict[str, set[str]]:
    words: dict[str, set[str]] = defaultdict(set)
    for language in _LANGUAGES.values():
        for meaning, spellings in language["cells"].items():
            words[meaning].update(map(plain, spellings))
    return dict(words)


CELL_WORDS = _by_meaning()
# Each foreign header word, with the English one.
HEADER_WORDS = {
    plain(word): english
    for language in _LANGUAGES.values()
    for word, english in by_word(language["headers"]).items()
}
DATE_FILLERS = {
    plain(word) for language in _LANGUAGES.values() for word in language["date_fillers"]
}


def means(text: str, meaning: str) -> bool:
    """Whether the whole text is a word with this meaning."""
    return plain(text) in CELL_WORDS[meaning]


@cache
def months() -> dict[str, int]:
    """Return each month's names in Django's translations, and each start that is its alone."""
    numbers = defaultdict(set)
    for code in _LANGUAGES:
        with translation.override(code):
            for number, name in (*MONTHS.items(), *MONTHS_3.items()):
                word = plain(str(name))
                for length in range(3, len(word) + 1):
                    numbers[word[:length]].add(number)
    return {word: min(found) for word, found in numbers.items() if len(found) == 1}


@cache
def weekdays() -> set[str]:
    """Return every start of a weekday's name, from two letters."""
    starts = set()
    for code in _LANGUAGES:
        with translation.override(code):
            for name in (*WEEKDAYS.values(), *WEEKDAYS_ABBR.values()):
                word = plain(str(name))
                starts |= {word[:length] for length in range(2, len(word) + 1)}
    return starts
