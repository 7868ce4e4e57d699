"""When two spellings are one name, and how a name becomes part of a URL."""

import re
import unicodedata
from collections.abc import Callable, Container
from hashlib import blake2b

from anyascii import anyascii
from django.utils.text import slugify

MAX_NAME = 80
MAX_SLUG = 60

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_IGNORED_IN_KEY = str.maketrans({"’": "'", "‘": "'", "\u200c": None, "\u200d": None})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_LATIN_ACCENTS = re.compile("(?<=[a-zA-Z])[\u0300-\u036f]+")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", name).split()))


def given_first(name: str) -> str:
    """Turn "Hall, Ann" round. "Ann Hall, Jr." stays as it is."""
    surname, comma, given = name.partition(",")
    is_turned = comma and not re.fullmatch(r"\s*([JS]r\.?|I+)", given)
    return tidy(f"{given} {surname}") if is_turned else name


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or Unicode form.

    Computed here because SQLite and PostgreSQL disagree on the case of letters beyond ASCII.
    """
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_IGNORED_IN_KEY)
    return tidy(unicodedata.normalize("NFKC", folded))


def is_visible(name: str) -> bool:
    """Whether any of it shows. Some letters and symbols are only a blank."""
    return any(
        unicodedata.category(letter)[0] in "LNPS" and letter not in _BLANK_LETTERS
        for letter in name
    )


def without_accents(name: str) -> str:
    return _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", name))


def unaccented_key(name: str) -> str:
    return without_accents(name_key(name))


def loose_key(name: str) -> str:
    """Return a key that is equal for Table tennis, Tabletennis and table-tennis."""
    return re.sub(r"[\s_-]", "", unaccented_key(name))


def searchable(name: str) -> str:
    """Return a name as it would be typed on any keyboard: Søren O’Brien is sorenobrien."""
    key = name_key(name)
    return re.sub("[^a-z0-9]", "", anyascii(key).lower()) or key


def sort_key(name: str) -> str:
    """Return a key that puts Åsa among the As and Łukasz among the Ls. Other scripts follow Z."""
    key = name_key(name)
    letters = (
        anyascii(letter) if unicodedata.name(letter, "").startswith("LATIN") else letter
        for letter in unicodedata.normalize("NFD", key.replace("'", "").replace("-", " "))
        if not unicodedata.combining(letter)
    )
    # Accents only break ties. The tab sorts before any letter or space.
    return f"{''.join(letters).lower()}\t{key}"


def name_search(text: str) -> Callable[[str], bool]:
    """Return a test for names that have each word of the text, in any order and spelling."""
    words = [_spellings(word) for word in text.replace(",", " ").split() or [text]]

    def matches(name: str) -> bool:
        spellings = " ".join(_spellings(name))
        return all(any(spelling in spellings for spelling in word) for word in words)

    return matches


def _spellings(name: str) -> set[str]:
    """Müller is typed as muller or as mueller."""
    if name.isascii():
        return {searchable(name)}
    return {searchable(name), searchable(spelt_out(name))}


def spelt_out(name: str) -> str:
    return name_key(name).translate(_SPELT_OUT)


def free_slug(name: str, taken: Container[str], fallback: str = "player") -> str:
    stem = slugify(without_accents(name), allow_unicode=True)[: MAX_SLUG - 8] or fallback
    slug, count = stem, 1
    while slug in taken:
        count += 1
        slug = f"{stem}-{count}"
    return slug


def name_digest(name: str) -> str:
    """Return a hash by which a name can be known again without being kept."""
    return blake2b(name_key(name).encode(), digest_size=6).hexdigest()
