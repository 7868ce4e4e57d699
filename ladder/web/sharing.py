"""Links that leave the site, their QR codes, and the messages that carry them."""

from collections.abc import Iterable
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from ladder.club import club_settings


class SharedLink(NamedTuple):
    address: str

    @classmethod
    def to(cls, request: HttpRequest, path: str) -> "SharedLink":
        return cls(
            settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
        )

    @property
    def is_local(self) -> bool:
        """Whether it leads to this machine only, so that no phone can open it."""
        host = urlsplit(self.address).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def code(self) -> SafeString:
        # It holds only paths, so the address itself is not in the markup.
        svg = segno.make_qr(self.address).svg_inline(omitsize=True, light="#fff", border=3)
        return mark_safe(svg)


def message_about(request: HttpRequest, path: str, heading: str, lines: Iterable[object]) -> str:
    """Return a few lines for a group chat, which end in the page's link."""
    said = [f"{club_settings.current().name} · {heading}", *map(str, filter(None, lines))]
    return "\n".join([*said, SharedLink.to(request, path).address])
