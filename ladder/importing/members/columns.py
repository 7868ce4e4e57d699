"""Finding the table in a members' list, and what each of its columns holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from django.conf import settings
from django.utils.translation import gettext, override
from django.utils.translation import gettext_lazy as _

from ladder.club import club_settings
from ladder.importing.columns import headers
from ladder.importing.columns.column import Column
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import (
    HEADER_WITHIN,
    Table,
    roles_given,
    sheets_asked_for,
    with_roles,
)
from ladder.importing.formats.lines import SheetLine
from ladder.importing.formats.sheets import sheets_of
from ladder.importing.options import Limits, Options, Question
from ladder.importing.spellings.vocabulary import plain
from ratings.go_ranks import rating_of

ROLES = {
    IGNORE: _("(ignore)"),
    "name": _("Name"),
    "given": _("Given name"),
    "surname": _("Surname"),
    "rating": _("Starting rating"),
    "rank": _("Go rank"),
    "rung": _("Rung"),
    "id": _("Federation id"),
    "fide_id": _("FIDE id"),
}
# A number, perhaps with a federation's mark: 1850, 1,850, 1850.5, 1850P, 1850-34.
RATING = re.compile(r"(?:(\d)[,.\s’']?)?(\d{3}(?:[.,]\d+)?)\s*(?:[A-Za-z*?]|-\s*\d+)?")
_HEADERS = {
    "surname": "surname|(last|family)name|nachname|achternaam|apellidos?|cognome|nomdefamille",
    "given": "(first|given|fore)name|vorname|voornaam|prenom",
    "name": "(player|member|full)?names?|players?|members?|mitglied|nom|nombre|nome|naam|navn",
    "fide_id": "fide(id|pin|code|licen[cs]e|no|nr|number)+|(id|code|no|nr)fide",
    "id": "(ecf|uscf|egf|aga|federation|member)?(id|pin|code|licen[cs]e)(no|number)?",
    "rating": ".*(rating|elo|dwz|rtg)|gor|ttr|grade|points|ecf|fide|uscf|standard|classical",
    "rung": "rung|pos(ition)?|place|ladder|rank(ing)?|platz|rang",
}
_LOOKS: dict[str, Callable[[str], object]] = {
    "rank": rating_of,
    "rating": RATING.fullmatch,
    "id": re.compile(r"\d{5,}[A-Z]?").fullmatch,
    "rung": re.compile(r"\d\d?\.?").fullmatch,
}
# In a plain line: "1. Ann Hall 1850", or "Bo Fenn (5k)".
_NUMBER_FIRST = re.compile(r"(?:(\d{1,3})[.)]?|[-*•·])[\s–-]+(\D.*)")
_VALUE_LAST = re.compile(
    r"(.*?\D)[\s:–-]+\(?(\d{3,4}[A-Z*?]?|\d\d? ?(?:k|d|kyu|dan)|unrated)\)?", re.IGNORECASE
)


def open_table(data: bytes, options: Options, limits: Limits) -> Table:
    sheets, encoding, _format = sheets_of(data, options.encoding, limits)
    name, *others = sheets_asked_for(list(sheets), options)
    if others:
        raise Question(gettext("The workbook has several sheets."), "sheet", list(sheets))
    lines = sheets[name]
    at = next(
        (at for at, line in enumerate(lines[:HEADER_WITHIN]) if _is_header(line, options)), None
    )
    if at is None:
        # One line of names, with commas between.
        if (
            len(lines) == 1
            and len(lines[0].cells) > 2
            and all(" " in cell for cell in lines[0].cells)
        ):
            lines = [SheetLine(lines[0].number, [cell]) for cell in lines[0].cells]
        table = Table(name, list(sheets), [], None, _in_cells(lines), [], encoding)
        # A comma and a space is how people write the surname first.
        roles = _by_content(table.columns, surname_first=b", " in data)
    else:
        table = Table(name, list(sheets), lines[:at], lines[at], lines[at + 1 :], [], encoding)
        roles = _by_header(table.columns)
    table = replace(table, roles=roles)
    return with_roles(table, roles_given(table, options, ROLES))


def check(table: Table, options: Options) -> None:
    """With no header, the first numbers may be years of birth, and the next ones the ratings."""
    unread = (table.columns[at] for at in table.places(IGNORE))
    has_numbers = any(RATING.fullmatch(cell) for column in unread for cell in column.filled)
    if has_numbers and not (table.header or options.columns):
        raise Question(gettext("It is not clear which column holds the ratings."), "columns")


def _role_of(header: str) -> str:
    keys = plain(header), headers.squashed(header)
    fitting = (role for key in keys for role in _HEADERS if re.fullmatch(_HEADERS[role], key))
    return _own_labels().get(plain(header)) or next(fitting, IGNORE)


@cache
def _own_labels() -> dict[str, str]:
    """A club may head its list with the words that the site shows it."""
    labels: dict[str, str] = {}
    for code, _name in settings.LANGUAGES:
        with override(code):
            labels |= {plain(str(label)): role for role, label in ROLES.items()}
    # In French, "Nom" alone is the whole name as often as the surname.
    return {label: role for label, role in labels.items() if role not in ("name", "surname")}


def _is_header(line: SheetLine, options: Options) -> bool:
    if options.header_line is not None:
        return line.number == options.header_line
    return not {"name", "surname"}.isdisjoint(map(_role_of, line.cells))


def _in_cells(lines: Sequence[SheetLine]) -> list[SheetLine]:
    """Part a leading number and a last value from the names, where any line has them."""
    width, rows = max(len(line.cells) for line in lines), []
    for line in lines:
        cells, number, value = line.cells.copy(), "", ""
        if found := _NUMBER_FIRST.fullmatch(cells[0]):
            number, cells[0] = found.groups("")
        if found := _VALUE_LAST.fullmatch(cells[-1]):
            cells[-1], value = found[1].strip(" :–-"), found[2].replace("unrated", "")
        rows.append([number, *cells, *[""] * (width - len(cells)), value])
    used = [at for at in range(width + 2) if any(row[at] for row in rows)]
    return [
        SheetLine(line.number, [row[at] for at in used])
        for line, row in zip(lines, rows, strict=True)
    ]


def _by_header(columns: Sequence[Column]) -> list[str]:
    roles: list[str] = []
    for column in columns:
        role = "rank" if column.mostly(rating_of) else _role_of(column.header)
        if role in ("rating", "rung") and not column.mostly(re.compile(r"\d|(?i:unr)").match):
            role = IGNORE
        roles.append(IGNORE if role in roles else role)
    # Beside a surname, a name is a given name, and the other way round.
    for known, other in (("surname", "given"), ("given", "surname")):
        if known in roles and other not in roles and "name" in roles:
            roles[roles.index("name")] = other
    return roles


def _by_content(columns: Sequence[Column], *, surname_first: bool) -> list[str]:
    roles: list[str] = []
    for column in columns:
        role = next((role for role in _LOOKS if column.mostly(_LOOKS[role])), IGNORE)
        # Without a challenge ladder, such numbers only count the lines.
        if role == "rung" and not club_settings.current().has_challenge_ladder:
            role = IGNORE
        roles.append(IGNORE if role in roles else role)
    worded = [
        at
        for at, column in enumerate(columns)
        if roles[at] == IGNORE and column.wordy and not column.mostly(lambda cell: "@" in cell)
    ]
    is_split = len(worded) > 1 and not columns[worded[0]].mostly(lambda cell: " " in cell)
    parts = ["surname", "given"] if surname_first else ["given", "surname"]
    for at, role in zip(worded, parts if is_split else ["name"], strict=False):
        roles[at] = role
    return roles
