"""Each sheet's answers, which are a decision, so that nothing is asked twice."""

from collections import ChainMap, Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from operator import attrgetter
from typing import NamedTuple

from ladder.club import decisions
from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.values.dates import Precedent
from ladder.models import Match
from ladder.text.names import name_digest
from ladder.trail.models import Edit, Kind


class Remembered(NamedTuple):
    """The answers that can't be told from the results themselves, as the game and year can."""

    # Each column's key and role.
    columns: Sequence[Sequence[str]] = ()
    # Whether those roles were the importer's own guess, and needed no question.
    guessed: bool = True
    header_line: int | None = None
    encoding: str = ""
    listed_twice: str = ""
    date_order: str = ""
    # By digests, since a value may be a name: what each was said to mean.
    meanings: Mapping[str, str] = {}

    def roles_in(self, table: Table) -> dict[int, str] | None:
        """Return the roles by their columns' places, or None if a column in use is missing."""
        places = {key: at for at, key in enumerate(column_keys(table))}
        if any(key not in places and role != IGNORE for key, role in self.columns):
            return None
        return {places[key]: role for key, role in self.columns if key in places}


class Sheet(NamedTuple):
    id: int = 0
    answers: Remembered = Remembered()
    imported_at: datetime | None = None
    dated: bool = False
    # The digests of the doubts that were answered "that is right".
    accepted: Sequence[str] = ()
    is_members: bool = False
    # Digests of its workbook's tab, and of all its cells as they last came.
    tab: str = ""
    contents: str = ""
    # The game that its rows were last in, to suggest for a sheet like it.
    game: str = ""
    # These two are not stored. It is alike if the file in hand has its columns.
    size: int = 0
    is_alike: bool = False

    def save(self, edit: Edit) -> None:
        document = self._asdict()
        document.update(answers=self.answers._asdict(), imported_at=edit.at.isoformat())
        del document["id"], document["size"], document["is_alike"]
        decisions.decide(edit, Kind.SHEET, self.id or edit.pk, document)


def column_keys(table: Table) -> list[str]:
    """Return a key for each column that survives a move, and holds no name."""
    seen: Counter[str] = Counter()
    keys = []
    for column in table.columns:
        digest = name_digest(column.header)
        seen[digest] += 1
        keys.append(f"{digest}/{seen[digest]}")
    return keys


def newest_first() -> list[Sheet]:
    """Return each sheet as its last import left it, newest first."""
    sizes = Match.objects.sheet_sizes()
    sheets = []
    for number, document in decisions.all_of(Kind.SHEET).items():
        sheet = Sheet(number, size=sizes.get(number, 0), **document)
        answers, moment = Remembered(**document["answers"]), document["imported_at"]
        sheets.append(sheet._replace(answers=answers, imported_at=datetime.fromisoformat(moment)))
    return sorted(sheets, key=attrgetter("imported_at"))[::-1]


def pooled(sheets: Sequence[Sheet]) -> Remembered:
    """Return the newest columns, with the newest answer to each other question."""
    kept = [sheet.answers for sheet in sheets]
    return next(iter(kept), Remembered())._replace(
        encoding=next(filter(None, (answers.encoding for answers in kept)), ""),
        listed_twice=next(filter(None, (answers.listed_twice for answers in kept)), ""),
        meanings=dict(ChainMap(*(dict(answers.meanings) for answers in kept))),
    )


def precedent_of(sheets: Sequence[Sheet], *, may_be_own: bool) -> Precedent:
    def days() -> set[date]:
        results = Match.with_byes.filter(sheet__in=[sheet.id for sheet in sheets])
        return set(results.values_list("played_on", flat=True).distinct())

    order = next(filter(None, (sheet.answers.date_order for sheet in sheets)), "")
    return Precedent(order, days, may_be_own=may_be_own)
