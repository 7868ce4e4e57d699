"""An import's options, and the exceptions by which it asks a question or refuses."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from ladder.text.names import MAX_NAME, is_visible
from ladder.text.punctuation import in_quotes


@dataclass(frozen=True)
class Options:
    sheet: str = ""
    encoding: str = ""
    # 0 says that there is no header.
    header_line: int | None = None
    # Each is a role, and a column's header or number.
    columns: Sequence[tuple[str, str]] = ()
    game: str = ""
    # Every row goes in it, whatever the file says.
    event: str = ""
    # The kind of each event that the rows are in, whatever the file or the club says.
    event_kind: str = ""
    date_order: str = ""
    first_year: int | None = None
    date: datetime.date | None = None
    # A name in the file, and the name to read it as.
    same: Mapping[str, str] = field(default_factory=dict)
    # A value, perhaps after its role and a colon, and the answer to what it means.
    means: Mapping[str, str] = field(default_factory=dict)
    # These two are "yes" or "no".
    listed_twice: str = ""
    same_sheet: str = ""
    # The lines, or "all", that correct a stored game, that give way to one, and that are new games.
    changed: Sequence[str] = ()
    known: Sequence[str] = ()
    new: Sequence[str] = ()
    # The kinds of doubt, or "all", in which the reading is right.
    right: Sequence[str] = ()
    # Whether to take each player's first rating in the file as their starting rating.
    start_ratings: bool = False
    delete_gone: bool = False
    skip_bad_rows: bool = False
    add_repeats: bool = False

    def check_names(self) -> None:
        if len(self.game) > MAX_NAME:
            message = _("A game’s name has at most %(most)s letters.")
            raise Question(message % {"most": MAX_NAME}, "game")
        if self.event and not (is_visible(self.event) and len(self.event) <= MAX_NAME):
            message = _("An event’s name has from 1 to %(most)s letters.")
            raise Question(message % {"most": MAX_NAME}, "event")

    def check_bad_lines(self, count: int) -> None:
        if count and not self.skip_bad_rows:
            message = _("Nothing was saved, because of bad lines: %(count)s.")
            raise Question(message % {"count": count}, "skip_bad_rows")


class Precedent(NamedTuple):
    """What earlier imports of a sheet have settled."""

    # By each value's digest, the answer that it was given.
    meanings: Mapping[str, str] = {}
    # The days of the sheet's results, which show how its dates were read.
    days: Callable[[], set[datetime.date]] = set


class Limits(NamedTuple):
    megabytes: int = 50
    rows: int = 1_000_000
    unpacked_megabytes: int = 50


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
        return _(
            "This is a list of players, and holds no games. "
            "Bring it to Import players in the admin, or to the import_players command."
        )


class Question(Refusal):
    """A refusal that the named field of `Options` answers."""

    def __init__(
        self,
        message: str,
        option: str,
        choices: Sequence[str] = (),
        *,
        roles: Sequence[str] = (),
        suggestion: str = "",
    ) -> None:
        """A guess is offered as `roles` for the columns, and as `suggestion` for the game."""
        super().__init__(message)
        self.option = option
        self.choices = choices
        self.roles = roles
        self.suggestion = suggestion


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
