"""New names that may not be people."""

import re
from collections import Counter
from collections.abc import Collection, Container

from django.utils.translation import gettext as _

from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.spellings import cells
from ladder.importing.spellings.vocabulary import means
from ladder.text.names import name_key

_SIGNS = "&+/,;:=-–"
_MARK = re.compile(r"[(\[][^()\[\]]*[)\]]|^[\W\d]+|[\W\d]+$|\s\d\d? ?(k|d|p|kyu|dan)$")
_JOINT = re.compile(r"\s*[-–&+/,]\s*|\s+(?:and|vs?\.?)\s+|\s+")


def without_marks(name: str) -> str:
    return _MARK.sub("", name).strip()


def faults(table: Table, names: Collection[str], members: Container[str]) -> dict[str, str]:
    """Return what is odd about each new name. Where most are numbers, that is one doubt."""
    if table.is_literal or sum(map(str.isdigit, names)) > len(names) / 2:
        return {}
    check = _NameCheck(table, set(map(name_key, names)), members)
    new = (name for name in names if name_key(name) not in members)
    return {name: fault for name in new if (fault := check.fault(name))}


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
        has_a_bye = any(cells.is_nobody(word) for word in words if len(word) > 2)
        if has_a_bye or means(name, "perhaps_nobody"):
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
    is_an_initial = len(word.strip(".")) <= 1
    return not is_an_initial and any(means(word, meaning) for meaning in ("and", "versus", "beat"))
