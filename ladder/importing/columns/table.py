"""A file's table, and the role of each of its columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from ladder.importing.columns import guessing
from ladder.importing.columns.column import Column
from ladder.importing.columns.roles import IGNORE, MEMBER_ROLES, ROLES
from ladder.importing.formats.lines import SheetLine
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import listed, quoted
from ladder.importing.spellings.results_file import REQUIRED
from ladder.text.names import name_key

SAMPLE = 200


@dataclass(frozen=True)
class Table:
    above: list[SheetLine]
    header: SheetLine | None
    lines: list[SheetLine]
    roles: list[str]
    is_members: bool = False
    # The workbook's tab that it is on, and all that hold anything.
    tab: str = ""
    tabs: Sequence[str] = ()
    # Of text that is not Unicode.
    encoding: str = ""
    # See `Sheets`.
    format: str = ""

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self.header, self.lines)

    @cached_property
    def is_results_file(self) -> bool:
        """Whether it is in Ladder's own format, and its required columns are read as such."""
        required = [self.column(role) for role in REQUIRED]
        return bool(self.header and not self.format and guessing.is_results_file(required))

    @property
    def is_literal(self) -> bool:
        """Whether its cells say exactly what they mean, so that nothing is guessed or doubted."""
        return self.is_results_file or self.format == "trf"

    @property
    def known_roles(self) -> dict[str, Any]:
        return MEMBER_ROLES if self.is_members else ROLES

    def places(self, *roles: str) -> list[int]:
        return [at for at, own in enumerate(self.roles) if own in roles]

    def column(self, role: str) -> Column:
        return self.columns[self.roles.index(role)] if role in self.roles else Column("", [])

    def label(self, at: int) -> str:
        return self.columns[at].header or _("column %(number)s") % {"number": at + 1}

    @property
    def first_side(self) -> str:
        return self.label((self.places("player_a") or self.places("winner"))[0])

    @property
    def ignored(self) -> list[str]:
        unused = (at for at, role in enumerate(self.roles) if role == IGNORE)
        return [self.label(at) for at in unused if not self.columns[at].empty]


def columns_of(header: SheetLine | None, lines: list[SheetLine]) -> list[Column]:
    names = header.cells if header else []
    # From all over the file, since its first rows may be all wins or all singles.
    sample = [line.cells for line in lines[:: len(lines) // SAMPLE + 1]]
    width = max([len(names), *(len(line.cells) for line in lines)])
    rows = [row + [""] * (width - len(row)) for row in [names, *sample]]
    return [Column(column[0], list(column[1:])) for column in zip(*rows, strict=True)]


def roles_given(table: Table, answers: Answers) -> dict[int, str]:
    """Return the roles that the answers give, by their columns' places."""
    given = {_find(table, column): role for column, role in answers.about("column").items()}
    if unknown := [role for role in given.values() if role not in table.known_roles]:
        message = _("%(role)s is not a role.") % {"role": quoted(unknown[0])}
        raise Unanswered(Question("column", message))
    return given


def with_roles(table: Table, given: Mapping[int, str]) -> Table:
    """Return the table with these roles in place of guessed ones."""
    taken = set(given.values())
    guessed = (IGNORE if role in taken else role for role in table.roles)
    return replace(table, roles=[given.get(at, role) for at, role in enumerate(guessed)])


def _find(table: Table, column: str) -> int:
    numbers = [str(at + 1) for at in range(len(table.columns))]
    keys = [name_key(column.header) for column in table.columns]
    if column in numbers:
        return numbers.index(column)
    if name_key(column) in keys:
        return keys.index(name_key(column))
    labels = listed([quoted(table.label(at)) for at in range(len(keys))], 60)
    message = _("There is no column %(name)s. There are %(labels)s.")
    raise Unanswered(Question("column", message % {"name": quoted(column), "labels": labels}))
