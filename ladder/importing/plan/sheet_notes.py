"""What each import notes on the trail, so that its sheet is known the next time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ladder.importing.columns.roles import IGNORE
from ladder.importing.columns.table import Table
from ladder.importing.plan.history import History
from ladder.models.records import Result
from ladder.text.names import name_digest
from ladder.trail.models import Edit


class Answers(NamedTuple):
    """What can't be told from the results themselves, as the game, date order and year can."""

    # Each column's key and role.
    columns: tuple[tuple[str, str], ...] = ()
    # Whether those roles were the importer's own guess.
    guessed: bool = True
    header_line: int | None = None
    encoding: str = ""
    zero_zero: str = ""
    listed_twice: str = ""

    def roles_in(self, table: Table) -> dict[int, str] | None:
        """Return the roles by their columns' places, or None if a column in use is missing."""
        places = {key: at for at, key in enumerate(column_keys(table))}
        if any(key not in places and role != IGNORE for key, role in self.columns):
            return None
        return {places[key]: role for key, role in self.columns if key in places}


class Sheet(NamedTuple):
    edit: int
    # The results that its rows stood for, in the file's order.
    ids: list[int]
    dated: bool = True
    answers: Answers = Answers()
    # The earlier imports of the same sheet, and those of them that had no row that this lacks.
    follows: Sequence[int] = ()
    replaces: Sequence[int] = ()
    # False if `ids` holds only the results that this import added.
    whole: bool = True
    # The details that its results came in without. They are left so, or every row would change.
    unread: Sequence[str] = ()
    # By id, its rows for results that came by another door and read otherwise.
    taken: Mapping[str, Any] = {}

    def as_json(self) -> dict[str, Any]:
        fields = self._asdict() | {"answers": self.answers._asdict()}
        return {name: value for name, value in fields.items() if name != "edit"}


def column_keys(table: Table) -> list[str]:
    """Return a key for each column that survives a move, and holds no name."""
    seen: Counter[str] = Counter()
    keys = []
    for column in table.columns:
        digest = name_digest(column.header)
        seen[digest] += 1
        keys.append(f"{digest}/{seen[digest]}")
    return keys


def remembered_sheets(history: History) -> list[Sheet]:
    """Return the sheets that were imported, newest first."""
    sheets: list[Sheet] = []
    replaced: set[int] = set()
    for edit in history.imports:
        if edit not in replaced:
            sheet = _sheet_of(edit)
            for result_id, row in sheet.taken.items():
                history.taken.setdefault(int(result_id), Result.from_json(row).without_paperwork())
            replaced.update(sheet.replaces)
            sheets.append(sheet._replace(ids=[one for one in sheet.ids if one in history]))
    return [sheet for sheet in sheets if sheet.ids]


def _sheet_of(edit: int) -> Sheet:
    noted: Any = Edit.objects.values_list("sheet", flat=True).get(pk=edit)
    answers = noted["answers"] | {"columns": tuple(map(tuple, noted["answers"]["columns"]))}
    return Sheet(edit, **noted)._replace(answers=Answers(**answers))
