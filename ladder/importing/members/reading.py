"""A members' list's lines as people."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.events.trf import surname_in
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.members.columns import RATING
from ladder.importing.options import BadRow, Question, quoted
from ladder.importing.spellings.cells import BLANKS
from ladder.importing.values.reading import Problem
from ladder.importing.values.rows import LONGEST_ID, fide_id_in
from ladder.text.names import MAX_NAME, given_first, is_visible, tidy
from ratings.go_ranks import rating_of

_NO_VALUE = {*BLANKS, "0", "unrated", "unr", "none", "new"}
_VALUE_IN_A_NAME = re.compile(r"\s\(?(\d+ ?(k|d|p|kyu|dan)\W*|\w*(sho|ni|san)dan)$")
_SUMS = ("total", "average")


class Member(NamedTuple):
    line: SheetLine
    name: str
    rating: float | None
    # As a rating, which is how a player keeps it.
    rank: float | None
    rung: int | None
    federation_id: str
    fide_id: str
    # Blank unless the list sets it apart.
    surname: str


def read(table: Table) -> tuple[list[Member], list[Problem]]:
    if {"name", "given", "surname"}.isdisjoint(table.roles):
        raise Question(_("It is not clear which column holds the names."), "columns")
    members, problems = [], []
    header = table.header.cells if table.header else None
    for line in table.lines:
        if line.cells == header or line.cells[0].lower().strip(":") in _SUMS:
            continue
        try:
            members.append(_member(line, dict(zip(table.roles, line.cells, strict=False))))
        except BadRow as cause:
            problems.append(Problem(line, cause.with_traceback(None)))
    return members, problems


def _member(line: SheetLine, cells: dict[str, str]) -> Member:
    given = {role: text for role, text in cells.items() if text.lower() not in _NO_VALUE}
    rating, rank, rung = (given.get(role, "") for role in ("rating", "rank", "rung"))
    number = RATING.fullmatch(rating)
    value = float("".join(number.groups("")).replace(",", ".")) if number else None
    if rating and not (value and value <= 4000):
        raise BadRow(_("%(text)s is not a rating.") % {"text": quoted(rating)})
    if rank and rating_of(rank) is None:
        raise BadRow(_("%(text)s is not a rank such as 5k or 2 dan.") % {"text": quoted(rank)})
    if rung and not re.fullmatch(r"[0-9]{1,4}\.?", rung):
        raise BadRow(_("%(text)s is not a rung.") % {"text": quoted(rung)})
    if len(federation_id := given.get("id", "")) > LONGEST_ID:
        raise BadRow(_("%(text)s is too long for an id.") % {"text": quoted(federation_id)})
    place = int(rung.strip(".")) if rung else None
    ids = federation_id, fide_id_in(given.get("fide_id", ""))
    surname = cells.get("surname") or surname_in(cells.get("name", ""))
    return Member(line, _name(cells), value, rating_of(rank), place, *ids, surname)


def _name(cells: dict[str, str]) -> str:
    parts = [cells.get("given", ""), cells.get("surname") or given_first(cells.get("name", ""))]
    name = tidy(" ".join(parts))
    if not is_visible(name) or not all(any(map(str.isalpha, part)) for part in parts if part):
        raise BadRow(_("%(text)s is not a name.") % {"text": quoted(name)})
    if _VALUE_IN_A_NAME.search(name):
        raise BadRow(
            _("%(text)s ends in a rating or rank that can’t be read.") % {"text": quoted(name)}
        )
    if len(name) > MAX_NAME:
        message = _("The name %(name)s is longer than %(most)s letters.")
        raise BadRow(message % {"name": quoted(name), "most": MAX_NAME})
    return name
