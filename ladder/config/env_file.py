"""`ladder.env`: the settings as a file in the data directory, for someone with only Notepad."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from textwrap import wrap

from django.core.exceptions import ImproperlyConfigured

from ladder.config.variables import GROUPS, NO_LONGER_USED, NOT_IN_THE_FILE, VARIABLES
from ladder.text.decoding import Undecodable, decode

NAME = "ladder.env"
_INTRODUCTION = (
    "The admin's Settings page sets all of these but the host's, with no restart. A value here "
    "wins over that page, and the environment wins over both. To use one, take the # off the "
    "start of its line, change the value, save, and restart the site."
)
# What other programs take for a comment. "King's Head #1 Club" and "#1d6b4f" are not that.
_NOTE = re.compile(r"\s#(?!\d)|^#\s")


def path_in(folder: Path) -> Path:
    """Notepad's Save As adds .txt unasked, and that copy is then the newer one."""
    saved_as = folder / f"{NAME}.txt"
    return saved_as if saved_as.is_file() else folder / NAME


def read(folder: Path) -> dict[str, str]:
    return {name: typed[1:-1] if _is_quoted(typed) else typed for name, typed in _lines(folder)}


def names_with_notes(folder: Path) -> list[str]:
    """Return the settings whose values seem to end in a note, which is read as part of them."""
    return [name for name, typed in _lines(folder) if _NOTE.search(typed) and not _is_quoted(typed)]


def _is_quoted(typed: str) -> bool:
    return len(typed) > 1 and typed[0] + typed[-1] in ('""', "''", "“”")


def _lines(folder: Path) -> Iterator[tuple[str, str]]:
    """Give each setting's name, and its value as it was typed."""
    path = path_in(folder)
    try:
        text, _encoding = decode(path.read_bytes()) if path.is_file() else ("", "")
    except (OSError, Undecodable) as error:
        raise ImproperlyConfigured(f"{path} can't be read: {error}") from None
    names: set[str] = set()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        name, equals, value = (part.strip() for part in line.partition("="))
        name = name.upper().removeprefix("EXPORT ")
        if fault := _fault(name, equals, names):
            raise ImproperlyConfigured(f"Line {number} of {path} {fault}")
        names.add(name)
        yield name, value


def _fault(name: str, equals: str, earlier: set[str]) -> str:
    """A bad line is not repeated, since it may hold a secret."""
    if not equals:
        return "must be like CLUB_NAME=Riverside Chess Club, or start with #."
    if name in NOT_IN_THE_FILE:
        return f"sets {name}, which only the environment can."
    if name not in (*VARIABLES, *NO_LONGER_USED):
        close = get_close_matches(name, VARIABLES, n=1)
        return "names no setting." + (f" Did you mean {close[0]}?" if close else "")
    return f"sets {name} a second time." if name in earlier else ""


def template() -> str:
    def comment(text: str) -> list[str]:
        return wrap(text, 90, initial_indent="# ", subsequent_indent="# ")

    lines = comment(_INTRODUCTION)
    for group, variables in GROUPS.items():
        lines += ["", "", f"# ----- {group} -----"]
        for variable in variables:
            if variable.name not in NOT_IN_THE_FILE:
                label = f"{variable.label}. " if variable.label else ""
                explained = comment(
                    f"{label}{variable.explanation} For example: {variable.example}"
                )
                lines += ["", *explained, f"#{variable.name}={variable.default}"]
    return "\n".join(lines) + "\n"


def write_if_missing(folder: Path) -> None:
    if not path_in(folder).exists():
        # It may come to hold secrets.
        (folder / NAME).touch(mode=0o600)
        (folder / NAME).write_text(template(), encoding="utf-8-sig")
