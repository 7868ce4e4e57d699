"""Why a file, or one of its lines, can't be imported."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.text.punctuation import in_quotes


class Limits(NamedTuple):
    megabytes: int = 50
    rows: int = 1_000_000
    unpacked_megabytes: int = 50

    def check_rows(self, count: int) -> None:
        if count > self.rows:
            raise TooLarge(_("The file has more than %(rows)s rows.") % {"rows": f"{self.rows:,}"})


class Refusal(Exception):
    """The file as a whole can't be imported."""


class TooLarge(Refusal):
    pass


class NoRowsOfGames(Refusal):
    def __str__(self) -> str:
        return _(
            "No rows of games were found. Give a table with one game to a row, such as "
            "“2025-03-14, Ada, Bo, 1-0” under “Date, Player 1, Player 2, Result”."
        )


class ListOfPlayers(Refusal):
    def __str__(self) -> str:
        return _("This is a list of players, and holds no games.")


class BadRow(Exception):
    """One line can't be imported, for the cause given."""


class BadOutcome(BadRow):
    """It is not clear who won."""

    def __init__(self, cause: str, same: tuple[str, str] | None = None) -> None:
        """`same` is a name in the line, and the player that it may be a slip for."""
        super().__init__(cause)
        self.same = same


class NoGame(Exception):
    """A line is in order, and holds no game. The argument is what the summary counts it under."""


def quoted(text: str) -> str:
    """Return a cell for use in a message: shortened, and on one line."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return in_quotes(shown + ("…" if len(text) > 60 else ""))


def listed(items: Sequence[object], most: int = 10) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def at_line(number: int, text: object) -> str:
    return _("Line %(line)s: %(cause)s") % {"line": number, "cause": text}
