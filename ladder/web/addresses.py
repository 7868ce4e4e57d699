"""Building the addresses of public pages, so that a visitor's choices follow them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from django.http import HttpRequest
from django.urls import reverse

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
        if not self.request:
            return ""
        present = dict(self.request.GET.lists()) | {"page": None, "opponents": None}
        return quote(self.request.path) + _query_string(present | changes)
