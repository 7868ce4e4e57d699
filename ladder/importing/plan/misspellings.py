"""New names that may mean another name. They are offered, never merged."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ladder.importing.values.rows import ParsedRow
from ladder.text.names import name_key
from ladder.text.similar_names import NameMatcher

MOST_NAMES = 20_000
MOST_OFFERS = 50


def likely(
    new: Sequence[str], established: Iterable[str], rows: Sequence[ParsedRow]
) -> dict[str, str]:
    """Offer each new name a similar one that is played more. `new` is most played first."""
    if not new:
        return {}
    earlier = NameMatcher(established)
    slips, parts = {}, {}
    for name in new[:MOST_NAMES]:
        if others := earlier.spelt_like(name):
            slips[name] = others[0]
        elif len(others := earlier.longer_or_shorter(name)) == 1:
            parts[name] = others[0]
        earlier.add(name)
    # Nothing says whether Ann is Ann Hall or Ann Lee.
    claims = Counter(parts.values())
    offers = slips | {name: other for name, other in parts.items() if claims[other] == 1}
    if offers:
        # Two names in one game are two people.
        met = {frozenset(map(name_key, names)) for names in {row.a + row.b for row in rows}}
        pairs = {(one, other) for game in met for one in game for other in game}
        offers = {a: b for a, b in offers.items() if (name_key(a), name_key(b)) not in pairs}
    return dict(list(offers.items())[:MOST_OFFERS])
