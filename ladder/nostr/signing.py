"""Keys and signatures. The only module that knows nostr-sdk, whose interface is not yet stable."""

import hmac
import json
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

# As NIP-01 writes it.
Event = dict[str, Any]
Tags = list[list[str]]


def _sdk() -> Any:
    """Import the library on first use. Most clubs never need it, and it is large."""
    import nostr_sdk

    return nostr_sdk


class Authority:
    def __init__(self, secret: str) -> None:
        """The secret is an nsec or hex. A bad one raises ValueError, which does not repeat it."""
        try:
            self._keys = _sdk().Keys.parse(secret)
        except _sdk().NostrSdkError:
            raise ValueError("not a secret key") from None
        self.key: str = self._keys.public_key().to_hex()

    def sign(self, kind: int, tags: Tags, created_at: int, content: str = "") -> Event:
        fields = {"kind": kind, "tags": tags, "created_at": created_at, "content": content}
        unsigned = _sdk().UnsignedEvent.from_json(json.dumps(fields | {"pubkey": self.key}))
        event: Event = json.loads(self._keys.sign_event(unsigned).as_json())
        return event

    def key_of(self, player_id: int, own_key: str) -> str:
        """Return a player's own key, or else a pseudonym that only the club can derive."""
        if own_key:
            return public_key(own_key)
        secret = bytes.fromhex(self._keys.secret_key().to_hex())
        return Authority(hmac.digest(secret, b"ladder player %d" % player_id, "sha256").hex()).key


def club_authority() -> Authority | None:
    """Return the club's signer, if it has a key."""
    try:
        return Authority(settings.NOSTR_SECRET_KEY) if settings.NOSTR_SECRET_KEY else None
    except ValueError:
        raise ImproperlyConfigured("NOSTR_SECRET_KEY must be an nsec or 64 hex digits.") from None


def new_secret() -> str:
    return str(_sdk().Keys.generate().secret_key().to_bech32())


def public_key(text: str) -> str:
    """Turn an npub or hex into hex."""
    try:
        return str(_sdk().PublicKey.parse(text.strip()).to_hex())
    except _sdk().NostrSdkError:
        raise ValueError("not a public key") from None


def npub(key: str) -> str:
    return str(_sdk().PublicKey.parse(key).to_bech32())


def flaw(event: object) -> str:
    """Return why this is not a genuine event, or "" if it is."""
    try:
        parsed = _sdk().Event.from_json(json.dumps(event))
    except _sdk().NostrSdkError:
        return "it is not a well-formed event"
    # The library forgives what NIP-01 does not, such as a key written as an npub.
    if not isinstance(event, dict) or event | json.loads(parsed.as_json()) != event:
        return "it is not a well-formed event"
    if not parsed.verify_id():
        return "its id is not the hash of its contents"
    return "" if parsed.verify_signature() else "its signature is wrong"
