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

DETAIL_ROLES = {"disputed", "game", "event", "round", "notes", *DETAILS}


def details_of(row: Cells) -> tuple[dict[str, Any], bool]:
    """Return the details, and whether any could not be read and so went to the notes."""
    details: dict[str, Any] = {}
    # These decide where a result counts, so they are never passed over.
    for role in ("disputed", "game", "event"):
        if text := row.get(role):
            value = _value(role, text)
            if value is None:
                raise BadRow(
                    _("%(text)s can’t be read as “%(role)s”.")
                    % {"text": quoted(text), "role": ROLES[role]}
                )
            details[role] = value
    unread = []
    for role in (*DETAILS, "round"):
        if text := row.get(role):
            if (value := _value(role, text)) is None:
                # It is stored, and must be the same at the next import, in any language.
                with override(None):
                    unread.append(f"{_field(role).verbose_name}: {text}")
            else:
                details[role] = value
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
