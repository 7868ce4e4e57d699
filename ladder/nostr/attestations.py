"""The kind 3427 event: how its values are written, and the nine constraints on it."""

import re
from collections.abc import Iterable
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from ladder.nostr.signing import Event
from ladder.text.names import name_key, without_accents
from ratings.systems.glicko2 import Glicko2State

DELETION, ATTESTATION, LOGIN = 5, 3427, 22242
# The format leaves the duel's kind to each application. No NIP assigns this one.
DUEL = 7427
_DECIMAL = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]+)?")
_IDENTIFIER = re.compile("[a-z][a-z0-9]{0,31}")
_HEX_32 = re.compile("[0-9a-f]{64}")


class Attestation(NamedTuple):
    """Numbers stay as they were published, since their digits say how precise they are."""

    id: str
    authority: str
    created_at: int
    duel: str
    player: str
    game: str
    variants: tuple[str, ...]
    score: str
    pre: list[str]
    post: list[str]
    tau: str

    @property
    def rating_before(self) -> Decimal:
        rating, _deviation, _volatility = self.pre
        return Decimal(rating)

    @property
    def deviation_before(self) -> Decimal:
        _rating, deviation, _volatility = self.pre
        return Decimal(deviation)

    @property
    def rating_after(self) -> Decimal:
        rating, _deviation, _volatility = self.post
        return Decimal(rating)


class Nonconforming(Exception):
    def __init__(self, constraint: int, wanted: str) -> None:
        super().__init__(f"it breaks constraint {constraint}: {wanted}")


def identifier(name: str) -> str:
    """Make an identifier. A name that had to be changed gets a hash, so that it stays unique."""
    key = name_key(name)
    if _IDENTIFIER.fullmatch(key):
        return key
    stem = re.sub("[^a-z0-9]", "", without_accents(key))
    return (stem if stem[:1].isalpha() else f"x{stem}")[:22] + sha256(key.encode()).hexdigest()[:10]


def decimal(value: float, places: int = 9) -> str:
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def triplet(state: Glicko2State) -> list[str]:
    rating, deviation, volatility = state
    # Short of a float's last digits, which differ between machines.
    return [decimal(rating, 6), decimal(deviation, 6), decimal(volatility)]


def values(event: Event, name: str) -> list[list[str]]:
    """Return the values of each tag that has this name."""
    return [tag[1:] for tag in event["tags"] if tag[0] == name]


def withdrawn(events: Iterable[Event]) -> set[tuple[str, str]]:
    """Return each deleted id with who deleted it, since only an event's author may."""
    deletions = (event for event in events if event["kind"] == DELETION)
    return {
        (deletion["pubkey"], tag[0])
        for deletion in deletions
        for tag in values(deletion, "e")
        if tag
    }


def read(event: Event) -> Attestation:
    def only(constraint: int, tags: list[list[str]], pattern: re.Pattern[str], wanted: str) -> str:
        if len(tags) != 1 or not tags[0] or not pattern.fullmatch(tags[0][0]):
            raise Nonconforming(constraint, f"exactly one {wanted}")
        return tags[0][0]

    duels = [tag for tag in values(event, "e") if tag[2:3] == ["duel"]]
    duel = only(1, duels, _HEX_32, "e tag marked duel, with an event id")
    player = only(2, values(event, "p"), _HEX_32, "p tag, with a public key")
    game = only(3, values(event, "game"), _IDENTIFIER, "game tag, with an identifier")
    variants = tuple("".join(tag[:1]) for tag in values(event, "variant"))
    if len(variants) > 2 or not all(map(_IDENTIFIER.fullmatch, variants)):
        raise Nonconforming(4, "at most two variant tags, each with an identifier")
    score = only(5, values(event, "score"), _DECIMAL, "score tag, with a decimal")
    if Decimal(score) > 1:
        raise Nonconforming(5, "a score from 0 to 1")
    pre, post = _triplet(event, 6, "glicko2_pre"), _triplet(event, 7, "glicko2_post")
    tau = only(8, values(event, "glicko2_tau"), _DECIMAL, "glicko2_tau tag, with a decimal")
    if not Decimal(tau):
        raise Nonconforming(8, "a positive glicko2_tau")
    if event["content"]:
        raise Nonconforming(9, "empty content")
    about = event["id"], event["pubkey"], event["created_at"]
    return Attestation(*about, duel, player, game, variants, score, pre, post, tau)


def _triplet(event: Event, constraint: int, name: str) -> list[str]:
    tags = values(event, name)
    if len(tags) != 1 or len(tags[0]) != 3 or not all(map(_DECIMAL.fullmatch, tags[0])):
        raise Nonconforming(constraint, f"exactly one {name} tag, with three decimals")
    if not all(map(Decimal, tags[0][1:])):
        raise Nonconforming(constraint, f"a positive deviation and volatility in {name}")
    return tags[0]
