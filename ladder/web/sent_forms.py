"""A form that was sent and not saved, kept so that it can be sent again."""

from typing import NamedTuple

from django.http import HttpRequest

_SECRETS = ("passcode", "webhook")


class SentForm(NamedTuple):
    address: str
    values: list[tuple[str, str]]
    # These two are asked for again: a page can't hold a file, and should not hold a password.
    passwords: list[str]
    files: list[str]

    @classmethod
    def of(cls, request: HttpRequest) -> "SentForm":
        passwords = [name for name in request.POST if "password" in name or name in _SECRETS]
        values = [
            (name, value)
            for name in request.POST
            if name not in (*passwords, "csrfmiddlewaretoken")
            for value in request.POST.getlist(name)
        ]
        return cls(request.get_full_path(), values, passwords, list(request.FILES))

    def without(self, *names: str) -> "SentForm":
        return self._replace(
            values=[(name, value) for name, value in self.values if name not in names]
        )
