"""New names that look like a slip for another name. They are offered, never merged."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ladder.importing.values.rows import ParsedRow
from ladder.text.names import name_key, unaccented_key

MOST_NAMES = 20_000
MOST_OFFERS = 50


def likely(
    new: Sequence[str], established: Iterable[str], rows: Sequence[ParsedRow]
) -> dict[str, str]:
    """Offer each new name a similar one that is played more. `new` is most played first."""
    earlier: dict[str, list[str]] = defaultdict(list)
    for name in established:
        for shape in _shapes(name):
            earlier[shape].append(name)
    offers: dict[str, str] = {}
    for name in new[:MOST_NAMES]:
        shapes = _shapes(name)
        if other := next((earlier[shape][0] for shape in shapes if shape in earlier), None):
            offers[name] = other
        for shape in shapes:
            earlier[shape].append(name)
    if offers:
        # Two names in one game are two people.
        met = {frozenset(map(name_key, names)) for names in {row.a + row.b for row in rows}}
        pairs = {(one, other) for game in met for one in game for other in game}
        offers = {a: b for a, b in offers.items() if (name_key(a), name_key(b)) not in pairs}
    return dict(list(offers.items())[:MOST_OFFERS])


def _shapes(name: str) -> list[str]:
    """Return the name, and it less each letter. Names that share one of these are a slip apart.

    Initials and numbers are never dropped, since they are how clubs tell namesakes apart.
    """
    words = sorted(re.findall(r"\w+", unaccented_key(name)))
    shapes = [" ".join(words) or name]
    for at, word in enumerate(words):
        if len(word) >= 4 and word.isalpha():
            shorter = (word[:cut] + word[cut + 1 :] for cut in range(len(word)))
            shapes += [" ".join(sorted([*words[:at], word, *words[at + 1 :]])) for word in shorter]
    return shapes
