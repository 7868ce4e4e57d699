"""Printing a crosstable's cells, of which there are too many for a template's loop."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def crosstable_cells(cells: Iterable[Sequence[Any] | None]) -> SafeString:
    """Each cell holds the `Mark`s of its games, or is None on the diagonal."""
    bye = escape(_("bye"))
    colours = {
        1: f'<i class="colour white" role="img" aria-label="{escape(_("White"))}"></i>',
        -1: f'<i class="colour black" role="img" aria-label="{escape(_("Black"))}"></i>',
        0: "",
    }

    def printed(mark: Any) -> str:
        turn = mark.turn
        about = f"{colours[turn.colour]}{mark.opponent or ''}" if turn.opponent else bye
        won = ' class="won"' if turn.points == 1 else ""
        return f"<span{won}><b>{mark.text}</b><small>{about}</small></span>"

    return mark_safe(
        "".join(
            '<td class="self"></td>'
            if marks is None
            else f"<td>{''.join(map(printed, marks))}</td>"
            for marks in cells
        )
    )
