"""Who played: the one or two names on each side of a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ladder import clock
from ladder.importing.columns import headers
from ladder.importing.columns.column import Column
from ladder.importing.columns.table import Table
from ladder.importing.questions import Question
from ladder.importing.refusals import BadRow, NoGame, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.importing.values.meanings import OF_NAMES, Glossary
from ladder.importing.values.outcomes import Cells
from ladder.importing.values.verdicts import Names
from ladder.text.names import MAX_NAME, is_visible, name_key, tidy

BYES = gettext_lazy("Byes and placeholders")
_JOINERS = (r"&", r"/", r"\+", r"\sand\s")
# A seed or way of entry in square brackets, or a rating in round ones.
_MARK = re.compile(r"^\[\w{1,2}\]\s*|\s*(\[(\d{1,2}|WC|Q|LL|PR|SE)\]|\([12]\d{3}\))$")
_FOUR_DIGITS = re.compile(r"\((\d{4})\)$")
_OLDEST_PLAYER = 100


class SideReader:
    def __init__(self, table: Table, members: Mapping[str, str], glossary: Glossary) -> None:
        """`members` has the keys of the club's names, each with that of its player's own."""
        self.members, self.glossary = members, glossary
        self.roles = [("winner", "winner_partner"), ("loser", "loser_partner")]
        if "player_a" in table.roles:
            self.roles = [("player_a", "partner_a"), ("player_b", "partner_b")]
        self.literal = table.is_literal
        self.joiner = None if self.literal else self._joiner(table)
        marked = set() if self.literal else _marks_to_drop(self._names_by_game(table))
        strangers = (name for name in marked if name_key(name) not in members)
        self.seeded = {name for name in strangers if not glossary.answers[f"name:{name}"]}
        self.name = cache(self._name)
        self.is_nobody = cache(self._is_nobody)
        self._read = cache(self._sides)
        self.key = cache(self._key)

    def _joiner(self, table: Table) -> re.Pattern[str] | None:
        """Find what joins two partners in a cell, without splitting "Trinidad and Tobago"."""
        a, b = (table.column(player) for player, _partner in self.roles)
        plural = re.search("team|pair|(winner|loser|player)s", headers.squashed(a.header))
        pairs = zip(a.sample, b.sample, strict=True)
        rows = [row for row in pairs if all(row) and not any(map(cells.is_nobody, row))]
        joiners = ["|".join(_JOINERS), "|".join(_JOINERS[:3]), *_JOINERS]
        if plural or _swap_about(a, b):
            joiners += [",", r"\s-\s"]
        if plural and all("-" in cell for cell in a.filled + b.filled):
            joiners.append("-")
        for pattern in map(re.compile, joiners):
            joined = [sum(bool(pattern.search(cell)) for cell in row) for row in rows]
            if joined.count(2) > joined.count(1):
                return pattern
        return None

    def _names_by_game(self, table: Table) -> list[set[str]]:
        """Return each game's names, or nothing if no name has a bracket."""
        places = [at for side in self.roles for role in side for at in table.places(role)]
        games = {tuple(line.pick(places)) for line in table.lines}
        if not any(re.search(r"[\[(]", name) for name in set(chain.from_iterable(games))):
            return []
        return [{tidy(name) for cell in game for name in self._split(cell)} for game in games]

    def _split(self, cell: str) -> list[str]:
        return self.joiner.split(cell) if self.joiner else [cell]

    def _name(self, text: str) -> str:
        name = tidy(text)
        if not is_visible(name) or (not self.literal and name.lower() in cells.BLANKS):
            return ""
        return _unmarked(name) if name in self.seeded else name

    def _meant(self, name: str) -> str:
        return self.glossary.answers[f"name:{name}"].partition(":")[2] or name

    def _key(self, text: str) -> str:
        key = name_key(self._meant(self.name(text)))
        return self.members.get(key, key)

    def _is_nobody(self, name: str) -> bool:
        answer = self.glossary.of_name(name)
        if answer == "nobody":
            question = Question(f"name:{name}", quoted(name), OF_NAMES, reading=OF_NAMES[answer])
            self.glossary.answers.ask(question)
        if answer in OF_NAMES:
            return answer == "nobody"
        return not self.literal and cells.is_nobody(self._meant(name))

    def read(self, row: Cells, *, may_be_bye: bool) -> tuple[Names, Names]:
        """In a bye, one of the two sides is empty."""
        (a, partner_a), (b, partner_b) = self.roles
        written = (row[a], row.get(partner_a, "")), (row[b], row.get(partner_b, ""))
        return self._read(written, may_be_bye)

    def _sides(self, both: tuple[tuple[str, str], ...], may_be_bye: bool) -> tuple[Names, Names]:
        written = list(both)
        real = [not self._is_vacant(*side) for side in written] if may_be_bye else [True, True]
        # A results file has the player of a bye first.
        is_bye = real == [True, False] or (real == [False, True] and not self.literal)
        if is_bye:
            written[real.index(False)] = "", ""
        a, b = (self._side(*side) for side in written)
        if any(map(self.is_nobody, (*a, *b, *(player for player, _partner in written)))):
            raise NoGame(BYES)
        if not (a and b) and not is_bye:
            raise BadRow(_("There is no opponent.") if a or b else _("There are no players."))
        # Singles in a doubles sheet: each name twice.
        sides = [side for side in (a, b) if side]
        if all(len(side) == 2 and self.key(side[0]) == self.key(side[1]) for side in sides):
            a, b = a[:1], b[:1]
        everyone = a + b
        keys = list(map(self.key, everyone))
        if twice := [name for name in everyone if keys.count(self.key(name)) > 1]:
            raise BadRow(_("%(name)s is in this result twice.") % {"name": quoted(twice[0])})
        if {len(side) for side in sides} not in ({1}, {2}):
            raise BadRow(_("A result is one against one, or two against two."))
        for name in everyone:
            check_length(name)
            if not self.literal and means(name, "draw") and not means(name, "also_a_name"):
                raise BadRow(_("%(name)s stands where a player should.") % {"name": quoted(name)})
        return a, b

    def _is_vacant(self, player: str, partner: str) -> bool:
        """Whether a side is blank, or a word for a bye. One that was called nobody is neither."""
        names = filter(None, map(self.name, [*self._split(player), partner]))
        return all(self.is_nobody(name) and cells.is_nobody(self._meant(name)) for name in names)

    def _side(self, player: str, partner: str) -> Names:
        names = self._split(player)
        if len(names) > 1 and not all(map(self.name, names)):
            raise BadRow(_("%(pair)s lacks one of its two names.") % {"pair": quoted(player)})
        return tuple(filter(None, map(self.name, [*names, partner])))


def check_length(name: str) -> None:
    if len(name) > MAX_NAME:
        message = _("The name %(name)s is longer than %(most)s letters.")
        raise BadRow(message % {"name": quoted(name), "most": MAX_NAME})


def _swap_about(*columns: Column) -> bool:
    """Whether names appear on both sides of the comma, as partners do and surnames don't."""
    pieces = [cell.partition(",") for column in columns for cell in column.filled if "," in cell]
    both = {one.strip() for one, _, _ in pieces} & {other.strip() for _, _, other in pieces}
    return len(both) > len(set(pieces)) / 10


def _unmarked(name: str) -> str:
    return _MARK.sub("", name)


def _marks_to_drop(games: Iterable[set[str]]) -> set[str]:
    """Return the names whose brackets are a seed or rating, and no mark between namesakes.

    `games` holds each game's names.
    """
    spellings, namesakes = defaultdict(set), set()
    for names in games:
        namesakes |= {bare for bare, count in Counter(map(_unmarked, names)).items() if count > 1}
        for name in names:
            spellings[_unmarked(name)].add(name)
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
    people = {bare: spellings[bare] for bare in map(_unmarked, names)}
    return all(
        len(written) > 1 and (len(people) == 1 or bare not in written)
        for bare, written in people.items()
    )
