"""Brackets after a name: a seed or rating, which is dropped, or a mark between namesakes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ladder import clock

# A seed or way of entry in square brackets, or a rating in round ones.
_MARK = re.compile(r"^\[\w{1,2}\]\s*|\s*(\[(\d{1,2}|WC|Q|LL|PR|SE)\]|\([12]\d{3}\))$")
_FOUR_DIGITS = re.compile(r"\((\d{4})\)$")
_OLDEST_PLAYER = 100


def unmarked(name: str) -> str:
    return _MARK.sub("", name)


def to_drop(games: Iterable[set[str]]) -> set[str]:
    """Return the names whose marks are no part of them. `games` holds each game's names."""
    spellings, namesakes = defaultdict(set), set()
    for names in games:
        namesakes |= {bare for bare, count in Counter(map(unmarked, names)).items() if count > 1}
        for name in names:
            spellings[unmarked(name)].add(name)
    kept_apart = spellings.keys() - namesakes
    marked = {spelling for bare in kept_apart for spelling in spellings[bare] - {bare}}
    ratings = {name: int(found[1]) for name in marked if (found := _FOUR_DIGITS.search(name))}
    seeds = marked - ratings.keys()
    this_year = clock.today().year
    if all(this_year - _OLDEST_PLAYER < number <= this_year for number in ratings.values()):
        # They may all be years of birth.
        marked -= ratings.keys()
    return marked - seeds if _number_namesakes(seeds, spellings) else marked


def _number_namesakes(names: set[str], spellings: dict[str, set[str]]) -> bool:
    """Whether the numbers tell namesakes apart. Seeds don't, as players share them."""
    people = {bare: spellings[bare] for bare in map(unmarked, names)}
    return all(
        len(written) > 1 and (len(people) == 1 or bare not in written)
        for bare, written in people.items()
    )
