"""The bar of every public page."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ladder.loader import Ladder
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
    if "challenge" in links and not (ladder and ladder.reach):
        # This game has no ladder, so the link leads to one that has.
        links["challenge"] = links["challenge"]._replace(href=reverse("challenge"))
    return links
