"""Finding the table in a file: its sheet, its header, and the role of each column."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from ladder.importing.columns import guessing, headerless
from ladder.importing.columns.column import Column
from ladder.importing.columns.roles import IGNORE, ROLES, shortfall
from ladder.importing.formats.lines import SheetLine
from ladder.importing.formats.sheets import sheets_of
from ladder.importing.options import Limits, Options, Question, listed, quoted
from ladder.importing.spellings.date_spellings import looks_like_date
from ladder.importing.spellings.results_file import REQUIRED
from ladder.text import scores
from ladder.text.names import name_key

HEADER_WITHIN = 30
SAMPLE = 200


@dataclass(frozen=True)
class Table:
    sheet: str
    sheets: list[str]
    above: list[SheetLine]
    header: SheetLine | None
    lines: list[SheetLine]
    roles: list[str]
    # Of text that is not Unicode.
    encoding: str = ""
    # See `Sheets`.
    format: str = ""

    @cached_property
    def columns(self) -> list[Column]:
        return _columns(self.header, self.lines)

    @cached_property
    def is_results_file(self) -> bool:
        """Whether it is in Ladder's own format, and its required columns are read as such."""
        required = [self.column(role) for role in REQUIRED]
        return bool(self.header and not self.format and guessing.is_results_file(required))

    @property
    def is_literal(self) -> bool:
        """Whether its cells say exactly what they mean, so that nothing is guessed or doubted."""
        return self.is_results_file or self.format == "trf"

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


def open_table(data: bytes, options: Options, limits: Limits) -> Table:
    """Return the file's table, with the roles that its header and cells suggest."""
    sheets, encoding, format_ = sheets_of(data, options.encoding, limits)
    names = sheets_asked_for(list(sheets), options)
    tables = [_table(name, list(sheets), sheets[name], options.header_line) for name in names]
    candidates = [table for table in tables if not shortfall(table.roles)] or tables
    if len(candidates) > 1:
        raise Question(_("The workbook has several sheets."), "sheet", names)
    table = replace(candidates[0], encoding=encoding, format=format_)
    return with_roles(table, _roles_by_format(table))


def _roles_by_format(table: Table) -> dict[int, str]:
    names = table.header.cells if table.header else []
    if table.format == "pgn":
        # An event called "Friendly" says nothing of how a game ended.
        return {at: IGNORE for at, name in enumerate(names) if name == "Event"}
    return dict(enumerate(names)) if table.format == "trf" else {}


def sheets_asked_for(sheets: list[str], options: Options) -> list[str]:
    names = [name for name in sheets if name_key(options.sheet) in ("", name_key(name))]
    if not names:
        message = _("There is no sheet %(name)s with anything on it.")
        raise Question(message % {"name": quoted(options.sheet)}, "sheet", sheets)
    return names


def _columns(header: SheetLine | None, lines: list[SheetLine]) -> list[Column]:
    names = header.cells if header else []
    # From all over the file, since its first rows may be all wins or all singles.
    sample = [line.cells for line in lines[:: len(lines) // SAMPLE + 1]]
    width = max([len(names), *(len(line.cells) for line in lines)])
    rows = [row + [""] * (width - len(row)) for row in [names, *sample]]
    return [Column(column[0], list(column[1:])) for column in zip(*rows, strict=True)]


def _table(sheet: str, sheets: list[str], lines: list[SheetLine], header_line: int | None) -> Table:
    at, is_header = _top(lines) if header_line is None else _given_top(lines, header_line)
    header, body = lines[at] if is_header else None, lines[at + is_header :]
    guess = guessing.by_header if header else headerless.by_content
    return Table(sheet, sheets, lines[:at], header, body, guess(_columns(header, body)))


def _given_top(lines: list[SheetLine], header_line: int) -> tuple[int, bool]:
    numbers = [line.number for line in lines]
    if header_line and header_line not in numbers:
        raise Question(_("Line %(line)s is empty.") % {"line": header_line}, "header_line")
    return (numbers.index(header_line), True) if header_line else (0, False)


def _top(lines: list[SheetLine]) -> tuple[int, bool]:
    """Return where the table starts, below any title, and whether that line is a header."""
    sizes = [sum(map(bool, line.cells)) for line in lines[:HEADER_WITHIN]]
    wide = [at for at, size in enumerate(sizes) if size > 1]
    for at in wide:
        roles = guessing.by_header(_columns(lines[at], lines[at + 1 : at + 1 + SAMPLE]))
        if {*roles} >= {"player_a", "player_b"} or {*roles} >= {"winner", "loser"}:
            return at, True
    usual = sorted(sizes)[len(sizes) // 2]
    at = next((at for at in wide if sizes[at] >= min(usual, 3)), 0)
    below = {cell for line in lines[at + 1 : at + SAMPLE] for cell in line.cells if cell}
    is_data = any(
        cell in below
        or scores.number(cell) is not None
        or scores.pairs(cell)
        or looks_like_date(cell)
        for cell in lines[at].cells
    )
    return at, not is_data


def roles_given(table: Table, options: Options, known: Collection[str] = ROLES) -> dict[int, str]:
    """Return the roles that the options give, by their columns' places."""
    given = {_find(table, column): role for role, column in options.columns}
    if unknown := [role for role in given.values() if role not in known]:
        message = _("%(role)s is not a role. The roles are %(roles)s.")
        values = {"role": quoted(unknown[0]), "roles": ", ".join(known)}
        raise Question(message % values, "columns")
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
    raise Question(message % {"name": quoted(column), "labels": labels}, "columns")
