"""The passcode and the API's token. What the club decides of either is stored as a hash."""

from hashlib import sha256
from typing import NamedTuple, Self

from django.contrib.auth.hashers import check_password, make_password
from django.utils.crypto import constant_time_compare

from ladder.text.names import name_key


class Passcode(NamedTuple):
    # The passcode from the environment in lower case, or else the stored hash.
    key: str
    is_hashed: bool

    @classmethod
    def plain(cls, passcode: str) -> Self:
        return cls(name_key(passcode), is_hashed=False)

    @classmethod
    def hashed(cls, passcode: str) -> Self:
        # A slow hash, since a passcode is short.
        return cls(make_password(name_key(passcode)), is_hashed=True)

    def matches(self, typed: str) -> bool:
        compare = check_password if self.is_hashed else constant_time_compare
        return compare(name_key(typed), self.key)


def token_hash(token: str) -> str:
    """A quick hash is enough, since a token is long and random."""
    return sha256(token.encode()).hexdigest()
