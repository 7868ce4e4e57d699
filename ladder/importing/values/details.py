"""The fields of a result that say nothing of who played, when, or who won."""

from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ladder.importing.columns.roles import ROLES
from ladder.importing.options import BadRow, quoted
from ladder.importing.spellings import cells
from ladder.importing.values.outcomes import Cells
from ladder.models import Match
from ladder.names import name_key, tidy

_FLAG_WORDS = {"ranked": True, "rated": True, "casual": False, "unrated": False, "friendly": False}


def details_of(row: Cells) -> dict[str, Any]:
    details: dict[str, Any] = {"notes": row["notes"]} if row.get("notes") else {}
    for role in ("ranked", "casual", "timeout", "walkover"):
        if text := row.get(role):
            said = cells.flag(text)
            if said is None and role in ("ranked", "casual") and name_key(text) in _FLAG_WORDS:
                said = _FLAG_WORDS[name_key(text)] == (role == "ranked")
            if said is None:
                raise BadRow(f"{ROLES[role]}, {_('not')} {quoted(text)}.")
            details |= {"ranked": not said} if role == "casual" else {role: said}
    for role in ("game", "variant", "white", "board_size", "handicap", "moves"):
        if text := row.get(role):
            details[role] = _checked(role, text)
    return details


@lru_cache(4096)
def _checked(role: str, text: str) -> object:
    """The cell as the result's own field takes it."""
    texts = {"game": tidy(text), "variant": tidy(text), "white": text.lower()}
    value = texts.get(role, cells.whole_number(text))
    field = next(field for field in Match._meta.fields if field.name == role)
    try:
        return field.clean(text if value is None else value, None)
    except ValidationError as error:
        cause = _("A board is 19, 13 or 9.") if role == "board_size" else error.messages[0][-120:]
        raise BadRow(f"{ROLES[role]} {quoted(text)}: {cause}") from None
