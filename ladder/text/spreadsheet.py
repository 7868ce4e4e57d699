"""Keeping text as text in a CSV that a spreadsheet will open."""

import re

# Text that already starts with apostrophes before a formula gets one more, so that
# `unguarded` restores every text exactly.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
BYTE_ORDER_MARK = "\ufeff"


def guarded(cell: object) -> object:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    return "true" if cell is True else "false" if cell is False else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
