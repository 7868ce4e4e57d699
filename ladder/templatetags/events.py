"""Printing a crosstable's cells, of which there are too many for a template's loop."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def crosstable_cells(cells: Iterable[Sequence[Any] | None]) -> SafeString:
    """Each cell holds the `Mark`s of its games, or is None on the diagonal."""
    bye, disc = _("bye"), '<i class="colour {}" role="img" aria-label="{}"></i>'
    colours = {
        1: format_html(disc, "white", _("White")),
        -1: format_html(disc, "black", _("Black")),
        0: "",
    }

    def games(marks: Sequence[Any]) -> SafeString:
        rows = (
            (
                flatatt({"class": "won"}) if mark.turn.points == 1 else "",
                mark.text,
                colours[mark.turn.colour] if mark.turn.opponent else bye,
                mark.opponent or "",
            )
            for mark in marks
        )
        return format_html_join("", "<span{}><b>{}</b><small>{}{}</small></span>", rows)

    diagonal = (flatatt({"class": "self"}), "")
    rows = (diagonal if marks is None else ("", games(marks)) for marks in cells)
    return format_html_join("", "<td{}>{}</td>", rows)
