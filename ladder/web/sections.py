"""The bar of every public page."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ladder.loading.ladders import Ladder
from ladder.web.addresses import Addresses


class Link(NamedTuple):
    label: str
    href: str
    current: bool = False


def sections(addresses: Addresses, ladder: Ladder | None, *, signed_in: bool) -> dict[str, Link]:
    """Return the bar of every page, by URL name. A phone has room for five."""
    labels = {
        "standings": _("Boards"),
        "challenge": _("Ladder") if settings.CHALLENGE_REACH else "",
        "head-to-head": _("Rivals"),
        "history": pgettext("the list of results", "History"),
        "me": _("Me") if signed_in else "",
    }
    links = {name: Link(label, addresses.page(name)) for name, label in labels.items() if label}
    if "challenge" in links and not (ladder and ladder._replace(doubles=False).reach):
        links["challenge"] = links["challenge"]._replace(href=_another_games_ladder(addresses))
    return links


def _another_games_ladder(addresses: Addresses) -> str:
    """Return the address of a game's challenge ladder, for a visitor whose own game has none."""
    kept = {**addresses.carried, "game": "", "doubles": ""}
    return Addresses(addresses.request, kept).page(
        "challenge", instead_of=addresses.carried.get("game")
    )
