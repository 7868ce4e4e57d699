"""The fields of a result that say nothing of who played, when, or who won."""

from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import override

from ladder.importing.columns.roles import ROLES
from ladder.importing.refusals import BadRow, quoted
from ladder.importing.spellings import cells
from ladder.importing.values.outcomes import Cells
from ladder.models import Match
from ladder.models.field_groups import DETAILS
from ladder.text.names import tidy

# These decide where a result counts, so they are never passed over.
_DECISIVE = ("disputed", "game", "event")
DETAIL_ROLES = {*_DECISIVE, *DETAILS, "round", "notes"}


def details_of(row: Cells) -> tuple[dict[str, Any], bool]:
    """Return the details, and whether any could not be read and so went to the notes."""
    details, unread = {}, []
    for role in (*_DECISIVE, *DETAILS, "round"):
        if not (text := row.get(role)):
            continue
        if (value := _value(role, text)) is not None:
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
def _value(role: str, text: str) -> object:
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
