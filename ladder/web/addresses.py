"""Building the addresses of public pages, so that a visitor's choices follow them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.http import HttpRequest
from django.urls import reverse

# These follow a visitor from page to page.
CARRIED = ("game", "doubles", "system", "as_of")
# These hold only until something else is chosen.
_FOR_ONE_CHOICE = ("q", "page", "opponents", "or_own")
# A board links to a hundred players, and reversing is slow.
_path = lru_cache(4096)(lambda name, arguments: reverse(name, args=arguments))


def _query_string(parameters: Mapping[str, Any]) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"?{urlencode(given, doseq=True)}" if given else ""


@dataclass
class Addresses:
    request: HttpRequest | None
    # The parameters that go along to every other page.
    carried: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def query_string(self) -> str:
        return _query_string(self.carried)

    def page(self, name: str, *arguments: object, **parameters: object) -> str:
        """Return the address of the page with this URL name."""
        query = _query_string({**parameters, **self.carried}) if parameters else self.query_string
        return str(_path(name, arguments)) + query

    def changed(self, **changes: object) -> str:
        """Return this page's address with some parameters changed. None removes one."""
        return self.turned(**dict.fromkeys(_FOR_ONE_CHOICE) | changes)

    def turned(self, **changes: object) -> str:
        """Like `changed`, but keep the search and each list's page."""
        path = quote(self.request.path) if self.request else ""
        return path + _query_string(self.parameters | changes)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """This page's parameters, with the ladder named even if the address left it out."""
        asked = self.request.GET.lists() if self.request else ()
        return dict(self.carried) | {name: values for name, values in asked if name not in CARRIED}

    def form_values(self, own: Collection[str]) -> list[tuple[str, str]]:
        """Return the parameters that a form must send, so that it changes only its own."""
        kept = parse_qsl(urlsplit(self.changed()).query)
        return [(name, value) for name, value in kept if name not in own]
