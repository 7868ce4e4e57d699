"""New names that may not be people."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from django.utils.translation import gettext as _

from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.options import listed, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.importing.values.doubts import Doubt
from ladder.importing.values.meanings import MOST_ASKED, Glossary, Value, choices_for
from ladder.importing.values.rows import ParsedRow
from ladder.text.names import name_key
from ladder.text.punctuation import labelled

_SIGNS = "&+/,;:=-–"
_MARK = re.compile(r"[(\[][^()\[\]]*[)\]]|^[\W\d]+|[\W\d]+$|\s\d\d? ?(k|d|p|kyu|dan)$")
_JOINT = re.compile(r"\s*[-–&+/,]\s*|\s+(?:and|vs?\.?)\s+|\s+")


def without_marks(name: str) -> str:
    return _MARK.sub("", name).strip()


def doubts(
    table: Table, rows: Sequence[ParsedRow], members: Container[str], glossary: Glossary
) -> Iterator[Doubt]:
    counts = Counter(name for row in rows for name in row.a + row.b)
    new = [
        name
        for name in counts
        if name_key(name) not in members and not glossary.answer("name", name)
    ]
    numbers = [name for name in new if not any(map(str.isalpha, name))]
    if len(numbers) > len(counts) / 2:
        message = _("The players are numbers, such as %(names)s, and not names.")
        yield Doubt("numbers", message % {"names": listed(numbers, 3)}, {"numbers": ""})
        return
    check = _NameCheck(table, set(map(name_key, counts)), members)
    cases = {name: labelled(quoted(name), why) for name in new if (why := check.fault(name))}
    values = [Value("name", name, counts[name], "", choices_for("name")) for name in cases]
    yield Doubt("names", _("These may not be new players."), cases, values[:MOST_ASKED])


class _NameCheck:
    def __init__(self, table: Table, in_file: set[str], members: Container[str]) -> None:
        self.in_file, self.members = in_file, members
        # Not "Table 1" and "Table 2", which a number tells apart.
        self.unmarked = Counter(without_marks(name) for name in in_file if not name[-1].isdigit())
        self.other_values = {name_key(column.header) for column in table.columns}
        for role, column in zip(table.roles, table.columns, strict=True):
            values = Counter(map(name_key, column.filled))
            # Not a column of players, such as who reported the game.
            of_players = sum(rows for value, rows in values.items() if value in in_file)
            if role in (IGNORE, "game", "event", "ending") and of_players < len(column.filled) / 2:
                self.other_values.update(values if len(values.keys() & in_file) < 3 else ())

    def _is_player(self, name: str) -> bool:
        return name_key(name) in self.in_file or name_key(name) in self.members

    def fault(self, name: str) -> str:
        words = name.split()
        if not any(map(str.isalpha, name)):
            return _("it has no letters")
        if name.strip(_SIGNS) != name or any(map(_is_joining_word, (words[0], words[-1]))):
            return _("it starts or ends with a joining word or sign")
        if any(cells.is_nobody(word) for word in words if len(word) > 2) or means(
            name, "perhaps_nobody"
        ):
            return _("it has a word for a bye, or for nobody")
        if name_key(name) in self.other_values:
            return _("it is also a header, or a value of another column")
        for joint in _JOINT.finditer(name):
            if self._is_player(name[: joint.start()]) and self._is_player(name[joint.end() :]):
                return _("it is two players’ names together")
        bare = without_marks(name)
        if bare != name and (self._is_player(bare) or self.unmarked[name_key(bare)] > 1):
            return _("it is %(name)s with a mark added") % {"name": bare}
        return ""


def _is_joining_word(word: str) -> bool:
    # A single letter is an initial.
    return len(word.strip(".")) > 1 and any(
        means(word, meaning) for meaning in ("and", "versus", "beat")
    )
