"""A members' list's lines as people."""

import re
from typing import Any

from django.utils.translation import gettext as _

from ladder.events.trf import surname_in
from ladder.importing.columns.members import RATING, SIGNED_RANK
from ladder.importing.columns.table import Table
from ladder.importing.refusals import BadRow, quoted
from ladder.importing.spellings.cells import BLANKS
from ladder.importing.values.reading import Problem, Reading
from ladder.importing.values.rows import federation_id_in, fide_id_in, rung_in
from ladder.importing.values.sides import check_length
from ladder.text.names import MAX_NAME, given_first, is_visible, name_key, tidy
from ratings.go_ranks import rating_of

_NO_VALUE = {*BLANKS, "0", "0.0", "unrated", "unr", "none", "new"}
_VALUE_IN_A_NAME = re.compile(r"\s\(?(\d+ ?(k|d|p|kyu|dan)\W*|\w*(sho|ni|san)dan)$")
# Before a whole name. In "CM Hall" it may be initials.
_CHESS_TITLE = re.compile(r"^[WA]?[GIFCN]M (?=.+[ ,])")
_SUMS = ("total", "average")


def read(table: Table) -> Reading:
    """Each member's line and name are among their traits."""
    found, header = Reading(), table.header.cells if table.header else None
    places = {role: at for at, role in enumerate(table.roles)}
    are_signed = any(map(SIGNED_RANK.fullmatch, table.column("rank").filled))
    for line in table.lines:
        cells = dict(zip(places, line.pick(places.values()), strict=True))
        is_named = any(cells.get(role) for role in ("name", "given", "surname"))
        if not is_named or line.cells == header or line.cells[0].lower().strip(":") in _SUMS:
            found.left_out[_("Lines with no name")].append(line.number)
            continue
        try:
            name, surname = _name(cells)
            if earlier := found.traits.get(name_key(name)):
                raise BadRow(listed_twice(name, earlier["line"].number))
            values = _values(cells, are_signed=are_signed)
        except BadRow as cause:
            found.problems.append(Problem(line, cause.with_traceback(None)))
            continue
        found.names[name] = 1
        found.traits[name_key(name)] = {"line": line, "surname": surname, **values}
    short = [name for name in found.names if " " not in name]
    for name in short if len(short) < len(found.names) / 5 else ():
        if sum(map(bool, found.traits[name_key(name)]["line"].cells)) == 1:
            found.faults[name] = _("it is one word alone on its line, like a heading")
    found.note_what_is_left_out()
    return found


def listed_twice(name: str, line: int) -> str:
    return _("%(name)s is on line %(line)s too.") % {"name": quoted(name), "line": line}


def _values(cells: dict[str, str], *, are_signed: bool) -> dict[str, Any]:
    given = {
        role: text for role, text in cells.items() if text.lower().strip("* ") not in _NO_VALUE
    }
    values: dict[str, Any] = {
        "federation_id": federation_id_in(given.get("id", "")),
        "fide_id": fide_id_in(given.get("fide_id", "")),
    }
    if text := given.get("rating"):
        number = RATING.fullmatch(text)
        values["rating"] = float("".join(number.groups("")).replace(",", ".")) if number else 0
        if not 0 < values["rating"] <= 4000:
            raise BadRow(_("%(text)s is not a rating.") % {"text": quoted(text)})
    if text := given.get("rank"):
        unit = ("k" if text.startswith("-") else "d") if are_signed else ""
        # As a rating, which is how a player keeps it.
        values["rank"] = rating_of(text.removeprefix("-") + unit)
        if values["rank"] is None:
            raise BadRow(_("%(text)s is not a rank such as 5k or 2 dan.") % {"text": quoted(text)})
    if text := given.get("rung"):
        values["rung"] = rung_in(text)
    return values


def _name(cells: dict[str, str]) -> tuple[str, str]:
    """Return the name, and the surname if the list sets that apart."""
    whole = _CHESS_TITLE.sub("", cells.get("name", "")[: 2 * MAX_NAME])
    parts = [cells.get("given", ""), cells.get("surname") or given_first(whole)]
    name = tidy(" ".join(parts))
    check_length(name)
    if not is_visible(name) or not all(any(map(str.isalpha, part)) for part in parts if part):
        raise BadRow(_("%(text)s is not a name.") % {"text": quoted(name)})
    if _VALUE_IN_A_NAME.search(name):
        message = _("%(text)s ends in a rating or rank that can’t be read.")
        raise BadRow(message % {"text": quoted(name)})
    return name, cells.get("surname") or surname_in(whole)
