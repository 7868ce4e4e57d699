"""Links and form controls that change one part of a page's address and keep the rest."""

from collections.abc import Iterable

from django import template
from django.http import QueryDict
from django.template import Context
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString, mark_safe

from ratings.results import Entrant

register = template.Library()


@register.simple_tag(takes_context=True)
def address(context: Context, **changes: object) -> str:
    return str(context["scope"].url(**changes))


@register.simple_tag(takes_context=True)
def turn(context: Context, parameter: str, number: int) -> str:
    return address(context, **{parameter or "page": number if number > 1 else None})


@register.filter
def hidden_except(query: QueryDict, own: str) -> SafeString:
    """The page's other parameters as hidden inputs, so that a form changes only its own."""
    skipped = {"page", *own.split()}
    pairs = ((name, one) for name, values in query.lists() if name not in skipped for one in values)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.filter
def options(players: Iterable[Entrant], chosen: Entrant | None) -> SafeString:
    rows = (
        f'<option value="{escape(one.slug)}"{" selected" * (one == chosen)}>{escape(one.name)}'
        for one in players
    )
    return mark_safe("".join(rows))


@register.filter
def suggestions(players: Iterable[Entrant]) -> SafeString:
    return mark_safe("".join([f"<option>{escape(player.name)}" for player in players]))
