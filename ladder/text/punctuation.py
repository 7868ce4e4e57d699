"""Marks that languages set differently, as French does with a space before a colon."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def labelled(label: object, text: object) -> str:
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def in_quotes(text: str) -> str:
    return _("“%(text)s”") % {"text": text}


def with_semicolons(parts: Iterable[str]) -> str:
    mark = pgettext("between the parts of a list", ";")
    return f"{mark} ".join(parts)
