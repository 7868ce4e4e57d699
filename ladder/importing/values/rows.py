"""One line of a table as a game."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder import clock
from ladder.importing.columns import headers
from ladder.importing.columns.roles import IGNORE, PLAYERS, POINTS, ROLES
from ladder.importing.columns.table import Table
from ladder.importing.formats.lines import SheetLine
from ladder.importing.refusals import BadRow, quoted
from ladder.importing.spellings import cells
from ladder.importing.spellings.results_file import PUBLIC_NAMES, START_RATINGS
from ladder.importing.values.meanings import Glossary
from ladder.importing.values.outcomes import Cells, OutcomeReader, RowOutcome
from ladder.importing.values.sides import SideReader
from ladder.importing.values.verdicts import Names
from ladder.models import SEATS, Match, Player
from ladder.models.field_groups import DETAILS
from ladder.models.match import DRAWN_WALKOVER
from ladder.models.player import FIDE_ID
from ladder.text import scores
from ladder.text.names import MAX_NAME, name_key, tidy

_LONGEST_ID = Player._meta.get_field("federation_id").max_length or 0
_WITH_OFFSET = re.compile(r"(Z|[+-]\d\d:[\d:]+)$")
# These decide where a result counts, so they are never passed over.
_DECISIVE = ("disputed", "game", "event")
_DETAIL_ROLES = {*_DECISIVE, *DETAILS, "round", "notes"}


class ParsedRow(NamedTuple):
    line: SheetLine
    played_at: datetime
    a: Names
    # Empty in a bye.
    b: Names
    outcome: RowOutcome
    # The other fields of a result, where given.
    details: dict[str, Any]
    # What the row gives as the ratings of its players, by their names.
    ratings: Mapping[str, float] = {}


class RowReader:
    def __init__(self, table: Table, members: Mapping[str, str], glossary: Glossary) -> None:
        self.event = tidy(glossary.answers["event"])
        self.has_events = bool(self.event) or "event" in table.roles
        self.players = table.places(*PLAYERS)
        self.takes_ratings = "start_rating_a" in table.roles
        self.has_details = self.has_events or not _DETAIL_ROLES.isdisjoint(table.roles)
        self.has_traits = not _TRAIT_ROLES.isdisjoint(table.roles)
        self.sides = SideReader(table, members, glossary)
        self.outcomes = OutcomeReader(table, self.sides.key, glossary)
        self.places = {role: at for at, role in enumerate(table.roles) if role != IGNORE}
        self.surnames = table.places("surname")
        self.scores = _by_set_number(table, "score")
        own, other = next((pair for pair in POINTS if pair[0] in table.roles), POINTS[0])
        self.points = [*zip(_by_set_number(table, own), _by_set_number(table, other), strict=True)]
        self.width = len(table.roles)
        # Where most lines keep within the header, one that runs over has a stray separator.
        named = len(table.header.cells) if table.header else self.width
        over = sum(len(line.cells) > named for line in table.lines)
        in_use = max(self.places.values()) >= named or over > len(table.lines) / 2
        self.most_cells = self.width if in_use else named
        # What the file says of players, by their names' keys.
        self.traits: dict[str, dict[str, Any]] = {}
        self.with_unread_details: list[int] = []

    def read(self, line: SheetLine, moment: datetime | BadRow) -> ParsedRow:
        row, points = self._cells(line)
        a, b = self.sides.read(row, may_be_bye=bool(row["event"]) and self._may_be_bye(line))
        if a and b:
            outcome = self.outcomes.read(row, points, a, b)
        else:
            outcome = self.outcomes.read_bye(row, points, a, b)
        if isinstance(moment, BadRow):
            raise BadRow(*moment.args)
        details, unread = _details_of(row) if self.has_details else ({}, False)
        if len(outcome.score) > 100:
            details["notes"] = f"{details.get('notes', '')}\n{outcome.score}".strip()
            outcome, unread = outcome._replace(score=""), True
        if outcome.result == 0.5 and outcome.walkover:
            raise BadRow(str(DRAWN_WALKOVER))
        if unread:
            self.with_unread_details.append(line.number)
        if self.has_traits:
            self._note_traits(row)
        ratings = self._ratings(row, a, b)
        if not a:
            a, b = b, a
        return ParsedRow(line, _by_own_clock(moment, row), a, b, outcome, details, ratings)

    def _may_be_bye(self, line: SheetLine) -> bool:
        # A word on a line of its own is as likely to be a heading.
        is_lone = sum(map(bool, line.cells)) == 1
        names = () if self.sides.literal else line.pick(self.players)
        return not (is_lone or any(map(cells.rules_out_a_bye, names)))

    def _cells(self, line: SheetLine) -> tuple[Cells, list[tuple[str, str]]]:
        """Return the line's cells by their roles, and its pairs of points."""
        if len(line.cells) > self.most_cells:
            message = _("%(cell)s stands beyond the last column. Is a separator inside a cell?")
            raise BadRow(message % {"cell": quoted(line.cells[-1])})
        texts = line.cells + [""] * (self.width - len(line.cells))
        if not self.sides.literal:
            texts = ["" if text.lower() in cells.BLANKS else text for text in texts]
        for at in self.surnames:
            texts[at - 1] = f"{texts[at - 1]} {texts[at]}"
        row = {role: texts[at] for role, at in self.places.items()}
        if len(self.scores) > 1:
            row["score"] = " ".join(filter(None, [texts[at] for at in self.scores]))
        row["event"] = tidy(self.event or row.get("event", "")) if self.has_events else ""
        if not row["event"]:
            row.pop("round", None)
        if "score_a" in row:
            row.pop("winner_score", None)
        return row, [(texts[own], texts[other]) for own, other in self.points]

    def _ratings(self, row: Cells, a: Names, b: Names) -> dict[str, float]:
        if not self.takes_ratings:
            return {}
        seated = [*zip(SEATS[:2], a, strict=False), *zip(SEATS[2:], b, strict=False)]
        texts = ((name, row.get(START_RATINGS[seat], "")) for seat, name in seated)
        given = ((name, scores.number(text.strip("?"))) for name, text in texts)
        # A 0 or a word stands for an unrated player.
        return {name: rating for name, rating in given if rating and abs(rating) <= 4000}

    def _traits_of(self, cell: str) -> dict[str, Any]:
        return self.traits.setdefault(name_key(self.sides.name(cell)), {})

    def _note_traits(self, row: Cells) -> None:
        for seat in row.get("retired", "").split():
            if seat in SEATS and row.get(seat):
                self._traits_of(row[seat])["retired"] = True
        for seat, column in PUBLIC_NAMES.items():
            if (public_name := tidy(row.get(column, ""))[:MAX_NAME]) and row.get(seat):
                self._traits_of(row[seat])["public_name"] = public_name
        for side, (trait, read) in product("ab", _TRAITS.items()):
            if (text := row.get(f"{trait}_{side}")) and (name := row.get(f"player_{side}")):
                self._traits_of(name)[trait] = read(text)


def _rating(text: str) -> float:
    rating = scores.number(text)
    if rating is None or abs(rating) > 4000:
        raise BadRow(_("%(text)s is not a rating.") % {"text": quoted(text)})
    return rating


def rung_in(text: str) -> int:
    rung = scores.number(text) or 0
    if rung not in range(1, 32_768):
        raise BadRow(_("%(text)s is not a rung.") % {"text": quoted(text)})
    return int(rung)


def federation_id_in(text: str) -> str:
    # A spreadsheet may have saved it as a number.
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", text)
    if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", text):
        raise BadRow(_("A spreadsheet has rounded this id to %(text)s.") % {"text": quoted(text)})
    if len(text) > _LONGEST_ID:
        raise BadRow(_("%(text)s is too long for an id.") % {"text": quoted(text)})
    return text


def fide_id_in(text: str) -> str:
    if (text := federation_id_in(text)) and not FIDE_ID.match(text):
        raise BadRow(_("%(text)s is not a FIDE id.") % {"text": quoted(text)})
    return text.lstrip("0")


_TRAITS = {
    "ogs_start_rating": _rating,
    "start_rung": rung_in,
    "federation_id": federation_id_in,
    "fide_id": fide_id_in,
}
_TRAIT_ROLES = {f"{trait}_{side}" for trait in _TRAITS for side in "ab"}
_TRAIT_ROLES |= {"retired", *PUBLIC_NAMES.values()}


def _by_set_number(table: Table, role: str) -> list[int]:
    def number(at: int) -> str:
        header = headers.parsed(table.columns[at].header)
        return header.set_number if header else ""

    return sorted(table.places(role), key=number)


def _by_own_clock(moment: datetime, row: Cells) -> datetime:
    """Read a time by the offset that the export gives, so that its day stays the same."""
    text = row.get("utc_offset")
    if not (text and _WITH_OFFSET.search(row.get("played_at", ""))):
        return moment
    hours = scores.number(text)
    if hours is None or abs(hours) >= 24:
        raise BadRow(_("%(text)s is not an offset from UTC in hours.") % {"text": quoted(text)})
    return clock.at_offset(moment, round(hours * 3600))


def _details_of(row: Cells) -> tuple[dict[str, Any], bool]:
    """Return the details, and whether any could not be read and so went to the notes."""
    details, unread = {}, []
    for role in (*_DECISIVE, *DETAILS, "round"):
        if not (text := row.get(role)):
            continue
        if (value := _detail(role, text)) is not None:
            details[role] = value
        elif role in _DECISIVE:
            message = _("%(text)s can’t be read as “%(role)s”.")
            raise BadRow(message % {"text": quoted(text), "role": ROLES[role]})
        else:
            # It is stored, and must be the same at the next import, in any language.
            with override(None):
                unread.append(f"{_field(role).verbose_name}: {text}")
    if unread or row.get("notes"):
        details["notes"] = "\n".join(filter(None, [row.get("notes"), *unread]))
    return details, bool(unread)


def _field(name: str) -> Any:
    return Match._meta.get_field(name)


@lru_cache(4096)
def _detail(role: str, text: str) -> object:
    """Return the cell as the result's own field takes it, or None if it doesn't."""
    field = _field(role)
    if isinstance(field, models.BooleanField):
        return cells.flag(text)
    value: object = text.lower() if field.choices else tidy(text)
    if isinstance(field, models.IntegerField):
        value = cells.round_number(text) if role == "round" else cells.whole_number(text)
    try:
        return field.clean(value, None)
    except ValidationError:
        return None
