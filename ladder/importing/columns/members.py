"""What each column of a members' list holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from django.conf import settings
from django.utils.translation import override

from ladder.importing.columns import headers
from ladder.importing.columns.column import Column
from ladder.importing.columns.roles import IGNORE, MEMBER_ROLES
from ladder.importing.formats.lines import SheetLine
from ladder.importing.spellings.vocabulary import ENGLISH_HEADERS, plain
from ratings.go_ranks import rating_of

# A number, perhaps with a federation's mark: 1850, 1,850, 1850.5, 1850P, 1850-34.
RATING = re.compile(r"(?:(\d)[,.\s’']?)?(\d{3}(?:[.,]\d+)?)\s*(?:[A-Za-z*?]|-\s*\d+)?")
# Go servers write 4 kyu as -4, and 3 dan as 3.
SIGNED_RANK = re.compile(r"-[1-3]?\d")
_HEADERS: dict[str, str] = ENGLISH_HEADERS["members"]
_LOOKS: dict[str, Callable[[str], object]] = {
    "rank": rating_of,
    "rating": RATING.fullmatch,
    "id": re.compile(r"\d{5,}([A-Z]|\.0)?").fullmatch,
    "rung": re.compile(r"\d\d?\.?").fullmatch,
}
# In a plain line: "1. Ann Hall 1850", or "Bo Fenn (5k)".
_NUMBER_FIRST = re.compile(r"(?:(\d{1,3})[.)]?|[-*•·])[\s–-]{1,9}(\D.*)")
_VALUE_LAST = re.compile(
    r"[\s:–-]\(?(\d{3,4}[A-Z*?]?|\d\d? ?(?:k|d|kyu|dan)|unrated)\)?$", re.IGNORECASE
)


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
            labels |= {plain(str(label)): role for role, label in MEMBER_ROLES.items()}
    # In French, "Nom" alone is the whole name as often as the surname.
    return {label: role for label, role in labels.items() if role not in ("name", "surname")}


def header_in(lines: Sequence[SheetLine]) -> int | None:
    """Find the line that heads the names, or else one that heads anything known, if it is wide."""
    roles = [set(map(_role_of, line.cells)) - {IGNORE} for line in lines]
    naming = (at for at, own in enumerate(roles) if own & {"name", "surname"})
    wide = next((at for at, line in enumerate(lines) if len(line.cells) > 1), 0)
    is_header = roles[wide] and not any(map(str.isdigit, "".join(lines[wide].cells)))
    return next(naming, wide if is_header else None)


def in_cells(lines: Sequence[SheetLine]) -> list[SheetLine]:
    """Part the lines of a list that has no header into a number, a name and a value."""
    number, cells = lines[0]
    if len(lines) == 1 and len(cells) > 2 and all(" " in cell for cell in cells):
        # One line of names, with commas between.
        lines = [SheetLine(number, [cell]) for cell in cells]
    has_numbers = any(_NUMBER_FIRST.fullmatch(line.cells[0]) for line in lines)
    widths = Counter(len(line.cells) for line in lines[:1000])
    width, parted = min(widths.most_common(1)[0][0], 3), []
    for number, written in lines:
        cells, value = written.copy(), ""
        if (found := _VALUE_LAST.search(cells[-1])) and len(cells) <= width:
            cells[-1], value = cells[-1][: found.start()].strip(" :–-"), found[1]
            value = "" if value.isalpha() else value
        cells += [""] * (width - len(cells)) + [value] if value else []
        if has_numbers:
            found = _NUMBER_FIRST.fullmatch(cells[0])
            cells[:1] = found.groups("") if found else ["", cells[0]]
        parted.append(SheetLine(number, cells))
    return parted


def by_header(columns: Sequence[Column]) -> list[str]:
    roles = [_role_by_header(column) for column in columns]
    # Beside a rating, points are those of a table.
    if roles.count("rating") > 1:
        pairs = zip(roles, columns, strict=True)
        roles = [IGNORE if plain(column.header) == "points" else role for role, column in pairs]
    # Beside a surname, a name is a given name, and the other way round.
    for known, other in (("surname", "given"), ("given", "surname")):
        if known in roles and other not in roles and "name" in roles:
            roles[roles.index("name")] = other
    return roles


def _role_by_header(column: Column) -> str:
    role = _role_of(column.header)
    is_signed = role == "rung" and any(map(SIGNED_RANK.fullmatch, column.filled))
    if is_signed or column.mostly(rating_of):
        return "rank"
    is_a_value = column.mostly(re.compile(r"\d|(?i:unr)").match)
    if column.empty or (role in ("rating", "rung") and not is_a_value):
        return IGNORE
    return IGNORE if role == "name" and column.numeric else role


def by_content(columns: Sequence[Column], *, surname_first: bool, has_rungs: bool) -> list[str]:
    """Without a challenge ladder, small numbers only count the lines."""
    looks = [role for role in _LOOKS if has_rungs or role != "rung"]
    roles, worded = [], []
    for at, column in enumerate(columns):
        roles.append(next((role for role in looks if column.mostly(_LOOKS[role])), IGNORE))
        if roles[at] == IGNORE and column.wordy and not column.mostly(lambda cell: "@" in cell):
            worded.append(at)
    is_split = len(worded) > 1 and not columns[worded[0]].mostly(lambda cell: " " in cell)
    parts = ["surname", "given"] if surname_first else ["given", "surname"]
    for at, role in zip(worded, parts if is_split else ["name"], strict=False):
        roles[at] = role
    return roles
