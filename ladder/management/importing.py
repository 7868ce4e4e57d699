"""What the commands that import a file share: their options, and how they ask for one."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Collection
from pathlib import Path

from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.options import Limits, Question, listed, quoted
from ladder.importing.values.meanings import UnknownValues

_ANSWERS = {
    "sheet": "--sheet NAME",
    "encoding": "--encoding NAME, such as windows-1250",
    "means": "--means VALUE=MEANING for each",
    "listed_twice": "--listed-twice",
    "same_sheet": "--same-sheet, with yes to update and no for a new one",
    "changed": "--changed LINE or --new LINE for each, or --known LINE "
    "to keep the stored result. LINE may be all",
    "right": "--right DOUBT for each, if it is right",
    "header_line": "--header-line N",
    "columns": "--column ROLE=HEADER, once for each column",
    "game": "--game NAME",
    "event": "--event NAME",
    "date_order": "--date-order ORDER",
    "first_year": "--first-year YEAR",
    "date": "--date YYYY-MM-DD",
    "skip_bad_rows": "--skip-bad-rows to import the rest, or fix them",
}


def _equation(text: str) -> tuple[str, str]:
    left, _sign, right = (part.strip() for part in text.partition("="))
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an =")
    return left, right


def add_file_arguments(parser: ArgumentParser, known_roles: Collection[str]) -> None:
    add = parser.add_argument
    add("file", type=Path)
    add("--dry-run", action="store_true", help="say what would be saved, and save nothing")
    add("--sheet", default="", help="which sheet of a workbook")
    add("--encoding", default="", metavar="NAME", help="of text that is not Unicode")
    add("--header-line", type=int, metavar="N", help="where the header is; 0 for none")
    add(
        "--column",
        dest="columns",
        action="append",
        type=_equation,
        default=[],
        metavar="ROLE=HEADER",
        help=f"what a column means, by header or number. Roles: {', '.join(known_roles)}",
    )
    add("--game", default="", help="for rows that name none")
    add(
        "--same",
        action="append",
        type=_equation,
        default=[],
        metavar="WRITTEN=MEANT",
        help="read one name as another",
    )
    add("--skip-bad-rows", action="store_true", help="import the good rows only")


def contents(file: Path, limits: Limits) -> bytes:
    """Read no more than it takes to see that the file is too large."""
    with file.open("rb") as opened:
        return opened.read(limits.megabytes * 1_000_000 + 1)


def source_name(file: Path) -> str:
    """A name that is not valid text can't be stored as it is."""
    return file.name.encode(errors="replace").decode()


def asked(question: Question, table: Table | None, known_roles: Collection[str]) -> str:
    text = f"{question} Use {_ANSWERS[question.option]}"
    joint = ", " if question.option == "right" else " or "
    text += f": {joint.join(question.choices)}." if question.choices else "."
    if isinstance(question, UnknownValues) and table:
        text += f" The first player, or [A], is the one under {quoted(table.first_side)}."
        for value in (value for value in question.values if not value.reading):
            option = shlex.quote(f"--means={value.key}=MEANING")
            text += f"\n{option}, in {value.rows} of the rows: {', '.join(value.choices)}"
    if question.option == "columns" and table:
        labels = [f"{at + 1} {quoted(table.label(at))}" for at in range(len(table.roles))]
        text += f"\nThe columns are {listed(labels, 60)}.\nThe roles are {', '.join(known_roles)}."
        # A column that was read as something else must be named even to be ignored.
        roles = enumerate(zip(question.roles, table.roles, strict=False), 1)
        guess = [f"--column {role}={at}" for at, (role, was) in roles if {role, was} != {IGNORE}]
        text += f"\nA guess, to check: {' '.join(guess)}" if guess else ""
    return text
