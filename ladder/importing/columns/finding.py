"""Finding the table in a file: its tab, its header, and whether it holds results or members."""

from dataclasses import replace
from itertools import combinations

from django.utils.translation import gettext as _

from ladder.club import club_settings
from ladder.importing.columns import guessing, headerless, members
from ladder.importing.columns.roles import IGNORE, shortfall
from ladder.importing.columns.table import SAMPLE, Table, columns_of, with_roles
from ladder.importing.formats.lines import SheetLine
from ladder.importing.formats.sheets import Sheets
from ladder.importing.questions import Answers, Question, Unanswered
from ladder.importing.refusals import quoted
from ladder.importing.spellings.date_spellings import looks_like_date
from ladder.text import scores
from ladder.text.names import name_key

HEADER_WITHIN = 30


def find_table(sheets: Sheets, answers: Answers) -> Table:
    """Return the file's table, with the roles that its header and cells suggest."""
    tabs = list(sheets.lines)
    named = [tab for tab in tabs if name_key(answers["sheet"]) in ("", name_key(tab))]
    tables = [
        replace(_table(sheets, tab, answers), tab=tab, tabs=tabs, encoding=sheets.encoding)
        for tab in named
    ]
    of_results = [table for table in tables if not (table.is_members or shortfall(table.roles))]
    if len(candidates := of_results or tables) == 1:
        return candidates[0]
    message = _("The workbook has several sheets.")
    if not named:
        message = _("There is no sheet %(name)s with anything on it.")
        message %= {"name": quoted(answers["sheet"])}
    raise Unanswered(Question("sheet", message, {tab: tab for tab in tabs}))


def _table(sheets: Sheets, tab: str, answers: Answers) -> Table:
    lines, top = sheets.lines[tab], _given_top(sheets.lines[tab], answers["header_line"])
    if answers["kind"] == "members":
        return _of_members(lines, top, sheets)
    table = _of_results(lines, top, sheets.format)
    if answers["kind"] or not shortfall(table.roles) or {"player_b", "loser"} & {*table.roles}:
        return table
    listing = _of_members(lines, top, sheets)
    return listing if _lists_people(listing) else table


def _given_top(lines: list[SheetLine], header_line: str) -> tuple[int, bool] | None:
    """Return where the table starts, and whether that line is a header."""
    if not header_line:
        return None
    number, numbers = int(header_line), [line.number for line in lines]
    if number and number not in numbers:
        message = _("Line %(line)s is empty.") % {"line": number}
        raise Unanswered(Question("header_line", message, typed="number"))
    return (numbers.index(number), True) if number else (0, False)


def _of_results(lines: list[SheetLine], top: tuple[int, bool] | None, format_: str) -> Table:
    at, is_header = top or _top(lines)
    header, body = lines[at] if is_header else None, lines[at + is_header :]
    guess = guessing.by_header if header else headerless.by_content
    table = Table(lines[:at], header, body, guess(columns_of(header, body)), format=format_)
    names = header.cells if header else []
    if format_ == "pgn":
        # An event called "Friendly" says nothing of how a game ended.
        return with_roles(table, {at: IGNORE for at, name in enumerate(names) if name == "Event"})
    return with_roles(table, dict(enumerate(names))) if format_ == "trf" else table


def _top(lines: list[SheetLine]) -> tuple[int, bool]:
    """Find the top of a table of results, below any title."""
    sizes = [sum(map(bool, line.cells)) for line in lines[:HEADER_WITHIN]]
    wide = [at for at, size in enumerate(sizes) if size > 1]
    for at in wide:
        roles = guessing.by_header(columns_of(lines[at], lines[at + 1 : at + 1 + SAMPLE]))
        if {*roles} >= {"player_a", "player_b"} or {*roles} >= {"winner", "loser"}:
            return at, True
    usual = sorted(sizes)[len(sizes) // 2]
    at = next((at for at in wide if sizes[at] >= min(usual, 3)), 0)
    below = {cell for line in lines[at + 1 : at + SAMPLE] for cell in line.cells if cell}
    return at, not any(cell in below or _is_a_value(cell) for cell in lines[at].cells)


def _is_a_value(cell: str) -> bool:
    return scores.number(cell) is not None or bool(scores.pairs(cell)) or looks_like_date(cell)


def _of_members(lines: list[SheetLine], top: tuple[int, bool] | None, sheets: Sheets) -> Table:
    found = members.header_in(lines[:HEADER_WITHIN])
    at, is_header = top or (found or 0, found is not None)
    if is_header:
        header, body = lines[at], lines[at + 1 :]
        return Table(lines[:at], header, body, members.by_header(columns_of(header, body)), True)
    body, has_rungs = members.in_cells(lines), club_settings.current().has_challenge_ladder
    columns, surname_first = columns_of(None, body), sheets.has_spaced_commas
    roles = members.by_content(columns, surname_first=surname_first, has_rungs=has_rungs)
    return Table([], None, body, roles, is_members=True)


def _lists_people(table: Table) -> bool:
    """Whether it has names that each stand once, and no column of results."""
    places = table.places("name", "given", "surname")
    places = places or [at for at, column in enumerate(table.columns) if column.names_people][:1]
    names = [" ".join(line.pick(places)) for line in table.lines[:SAMPLE] if any(line.pick(places))]
    has_games = any(column.scored and not column.dated for column in table.columns)
    # Players turn up in each other's columns.
    people = [set(column.filled) for column in table.columns if column.names_people]
    has_games |= any(len(one & other) > len(one) / 4 for one, other in combinations(people, 2))
    is_a_grid = sum(column.is_a_round for column in table.columns) > 1
    return len(set(names)) > 0.8 * len(names) and not (has_games or is_a_grid)
