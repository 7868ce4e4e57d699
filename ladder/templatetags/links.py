"""Links and form controls that change one part of a page's address and keep the rest."""

from collections.abc import Container, Iterable
from secrets import token_urlsafe

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ladder.templatetags.formatting import current
from ladder.web.addresses import Addresses
from ladder.web.fields import option_tags
from ratings.boards import BoardRow
from ratings.periods import MONTHS, Period
from ratings.results import Entrant

register = template.Library()
register.filter(option_tags)


@register.simple_tag(takes_context=True)
def page_url(context: Context, name: str, *arguments: object, **parameters: object) -> str:
    """Like `url`, and the visitor's game, system and day go along."""
    given = {key: value and str(value) for key, value in parameters.items()}
    return str(context["addresses"].page(name, *arguments, **given))


@register.simple_tag
def path(name: str, *arguments: object) -> str:
    """Like `url`, but it remembers each address, since reversing is slow."""
    return Addresses(None).page(name, *arguments)


@register.simple_tag(takes_context=True)
def period_url(context: Context, period: Period) -> str:
    """Return the address of a month's or a season's board."""
    page = "monthly" if period.kind == MONTHS else "season"
    return page_url(context, page, **{period.kind.key: period})


@register.simple_tag(takes_context=True)
def changed_url(context: Context, **changes: object) -> str:
    return str(context["addresses"].changed(**changes))


@register.simple_tag(takes_context=True)
def pager_url(context: Context, parameter: str, number: int) -> str:
    return str(context["addresses"].turned(**{parameter or "page": number if number > 1 else None}))


@register.filter
def link(player: Entrant, addresses: Addresses) -> SafeString:
    href = addresses.page("player", player.slug)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', href, player.name)


@register.filter
def rating_link(row: BoardRow, addresses: Addresses) -> SafeString:
    """Print a row's rating, which leads to its sum."""
    href = addresses.page("player", row.player.slug)
    figure = current(row.standing) if row.standing else ""
    attributes = flatatt({"class": "decayed"}) if row.decayed else ""
    return format_html('<a href="{}#ledger"{}>{}</a>', href, attributes, figure)


@register.filter
def result_url(result_id: int, addresses: Addresses) -> str:
    return addresses.page("result", result_id)


@register.filter
def links(players: Iterable[Entrant], addresses: Addresses) -> SafeString:
    return format_html_join(" & ", "{}", ((link(player, addresses),) for player in players))


@register.filter
def hidden_except(addresses: Addresses, own: str) -> SafeString:
    """Print the page's other parameters as hidden inputs, so a form changes only its own."""
    pairs = addresses.form_values(own.split())
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.filter
def options(players: Iterable[Entrant], chosen: Entrant | None) -> SafeString:
    return option_tags((player.slug, player.name, player == chosen) for player in players)


@register.filter
def ticks(players: Iterable[tuple[Entrant, bool]], field: str) -> SafeString:
    """Print a checkbox for each player. A template's loop is too slow for a whole club."""
    return format_html_join(
        "",
        '<label><input type="checkbox" name="{}" value="{}"{}><bdi>{}</bdi></label>',
        (
            (field, player.id, " checked" if is_ticked else "", player.name)
            for player, is_ticked in players
        ),
    )


@register.filter
def datalist_options(players: Iterable[Entrant]) -> SafeString:
    return format_html_join("", "<option>{}", ((player.name,) for player in players))


@register.simple_tag
def submission_token() -> SafeString:
    """Print what a `SubmissionField` does, for a form that has no class."""
    return format_html('<input type="hidden" name="submission" value="{}">', token_urlsafe())


@register.simple_tag
def sport_field(name: str, in_sight: Container[str]) -> SafeString:
    """Print the attributes of a control that only some sports have in sight."""
    return format_html('data-sport-field="{}"{}', name, "" if name in in_sight else " data-tucked")
