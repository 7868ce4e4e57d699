"""From what is published and what should be, the events that put it right.

Readers take a player's latest `created_at` as their current rating. So the time of an event is
its place in the player's story, not when the game was played: each duel gets a later second than
both players' duels before it, counted up from some hours ago so as to stay out of the future.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ladder.nostr.attestations import ATTESTATION, DELETION, DUEL, values, withdrawn
from ladder.nostr.duels import DUEL_PREFIX, Duel
from ladder.nostr.signing import Authority, Event

# Seconds left free, so that many new results can follow soon after a run.
HEADROOM = 6 * 3600
# Keeps a deletion well under the 64 KiB that relays take.
IDS_PER_DELETION = 400


class Record(NamedTuple):
    """What every destination should hold, deletions first, and what none should."""

    events: list[Event]
    stale: set[str]


def reconcile(
    authority: Authority, pools: Sequence[Sequence[Duel]], published: Iterable[Event], now: int
) -> Record:
    """`published` is the authority's own genuine events, from every destination."""
    known = {event["id"]: event for event in published}
    deletions = [event for event in known.values() if event["kind"] == DELETION]
    deleted = {event_id for _author, event_id in withdrawn(deletions)}
    chain = _Chain(authority, known.values(), deleted)
    live = [event for pool in pools for event in chain.events_of(pool, now)]
    ours = (event for event in known.values() if event["kind"] == ATTESTATION or _label(event))
    stale = {event["id"] for event in ours} - {event["id"] for event in live}
    doomed = sorted(stale - deleted, key=lambda one: (known[one]["created_at"], one))
    for count, start in enumerate(range(0, len(doomed), IDS_PER_DELETION)):
        tags = [["e", event_id] for event_id in doomed[start : start + IDS_PER_DELETION]]
        kinds = [["k", str(DUEL)], ["k", str(ATTESTATION)]]
        # Spread over seconds, or a relay could not page them.
        deletions.append(authority.sign(DELETION, tags + kinds, now - count // 20))
    mine = [one for one in deletions if [str(ATTESTATION)] in values(one, "k")]
    return Record(mine + live, stale)


def _label(event: Event) -> str:
    labels = [tag[0] for tag in values(event, "d") if tag and tag[0].startswith(DUEL_PREFIX)]
    return labels[0] if event["kind"] == DUEL and labels else ""


class _Chain:
    def __init__(self, authority: Authority, known: Iterable[Event], deleted: set[str]) -> None:
        self.authority = authority
        self.deleted = deleted
        self.duels: dict[str, list[Event]] = defaultdict(list)
        self.attestations: dict[str, list[Event]] = defaultdict(list)
        for event in sorted(known, key=lambda event: (event["created_at"], event["id"])):
            if label := _label(event):
                self.duels[label].append(event)
            elif event["kind"] == ATTESTATION and event["tags"]:
                self.attestations["".join(event["tags"][0][1:2])].append(event)

    def events_of(self, pool: Sequence[Duel], now: int) -> Iterator[Event]:
        latest: dict[str, int] = defaultdict(int)
        cursor = 0
        for at, duel in enumerate(pool):
            after = max(latest[player] for player in duel.players)
            standing = (
                self._whole(duel, one)
                for one in self.duels[duel.label]
                if one["created_at"] > after
            )
            events = next((trio for trio in standing if not self._deleted(trio)), None)
            if not events:
                cursor = max(cursor or now - HEADROOM - (len(pool) - at), after) + 1
                events = self._whole(duel, self._new_duel_event(duel, cursor))
            latest.update((player, events[0]["created_at"]) for player in duel.players)
            yield from events

    def _deleted(self, events: list[Event]) -> bool:
        return any(event["id"] in self.deleted for event in events)

    def _new_duel_event(self, duel: Duel, created_at: int) -> Event:
        players = [["p", player] for player in duel.players]
        # A relay never takes a deleted id again, and undoing a correction would repeat one.
        salt = ["salt", secrets.token_hex(8)]
        return self.authority.sign(
            DUEL, [["d", duel.label], *players, ["game", duel.game], salt], created_at
        )

    def _whole(self, duel: Duel, event: Event) -> list[Event]:
        """The duel event with its attestations. One made again has the id that it had before."""
        events = [event]
        for claim in duel.claims:
            tags, created_at = [["e", event["id"], "", "duel"], *claim], event["created_at"]
            same = (
                one
                for one in self.attestations[event["id"]]
                if (one["tags"], one["created_at"]) == (tags, created_at)
            )
            events += list(same) or [self.authority.sign(ATTESTATION, tags, created_at)]
        return events
