"""Working out the events that turn what is published into what should be.

Readers take a player's latest `created_at` as their current rating. So the time of an event is
its place in the player's story, not when the game was played: each duel gets a later second than
both players' duels before it, counted up from the past so as to stay out of the future.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ladder.nostr.attestations import ATTESTATION, DELETION, DUEL, values, withdrawn
from ladder.nostr.duels import DUEL_PREFIX, Duel
from ladder.nostr.signing import Authority, Event

# Keeps a deletion well under the 64 KiB that relays take.
IDS_PER_DELETION = 400


def label(event: Event) -> str:
    """Return the d tag of one of our duel events, or "" for any other event."""
    labels = [tag[0] for tag in values(event, "d") if tag and tag[0].startswith(DUEL_PREFIX)]
    return labels[0] if event["kind"] == DUEL and labels else ""


def deleted_ids(events: Iterable[Event]) -> set[str]:
    return {event_id for _author, event_id in withdrawn(events)}


def deletions(authority: Authority, ids: Iterable[str], now: int) -> Iterator[Event]:
    tags = [["e", event_id] for event_id in sorted(ids)]
    kinds = [["k", str(kind)] for kind in (DUEL, ATTESTATION)]
    for count, start in enumerate(range(0, len(tags), IDS_PER_DELETION)):
        # Spread over seconds, or a relay could not page them.
        yield authority.sign(
            DELETION, tags[start : start + IDS_PER_DELETION] + kinds, now - count // 20
        )


class Chain:
    """Keeps each published duel that is still true and in order, and signs the rest anew."""

    def __init__(
        self, authority: Authority, published: Iterable[Event], unusable: set[str]
    ) -> None:
        self.authority = authority
        self.unusable = unusable
        self.duels: dict[str, list[Event]] = defaultdict(list)
        self.attestations: dict[str, dict[str, Event]] = defaultdict(dict)
        self.last_published: dict[tuple[str, str], int] = defaultdict(int)
        for event in sorted(published, key=lambda event: (event["created_at"], event["id"])):
            if event["kind"] == DUEL and (name := label(event)):
                self.duels[name].append(event)
            elif event["kind"] == ATTESTATION:
                first = defaultdict(str, {tag[0]: tag[1] for tag in event["tags"] if len(tag) > 1})
                self.attestations[first["e"]][event["id"]] = event
                self.last_published[first["game"], first["p"]] = event["created_at"]

    def events_of(self, pool: Sequence[Duel], end: int) -> Iterator[Event]:
        """Return the duels' events. New ones are timed to finish at about `end`."""
        latest: dict[str, int] = defaultdict(int)
        final = {player: at for at, duel in enumerate(pool) for player in duel.players}
        cursor = 0
        for at, duel in enumerate(pool):
            after = max(latest[player] for player in duel.players)
            standing = (event for event in self.duels[duel.label] if event["created_at"] > after)
            wholes = (self._whole(duel, event) for event in standing)
            events = next((whole for whole in wholes if self._usable(whole)), None)
            if not events:
                # A player's last word also follows what it replaces, for relays that keep both.
                replaced = (
                    self.last_published[duel.game, player]
                    for player in duel.players
                    if final[player] == at
                )
                cursor = max(cursor or end - (len(pool) - at), after, *replaced) + 1
                events = self._whole(duel, self._new_duel_event(duel, cursor))
            latest.update((player, events[0]["created_at"]) for player in duel.players)
            yield from events

    def _usable(self, events: list[Event]) -> bool:
        return self.unusable.isdisjoint(event["id"] for event in events)

    def _new_duel_event(self, duel: Duel, created_at: int) -> Event:
        players = [["p", player] for player in duel.players]
        # A relay never takes a deleted id again, and undoing a correction would repeat one.
        tags = [["d", duel.label], *players, ["game", duel.game], ["salt", secrets.token_hex(8)]]
        return self.authority.sign(DUEL, tags, created_at)

    def _whole(self, duel: Duel, event: Event) -> list[Event]:
        """Return a duel's event and attestations. One that is made again gets the same id."""
        events, known = [event], self.attestations[event["id"]].values()
        for claim in duel.claims:
            tags, created_at = [["e", event["id"], "", "duel"], *claim], event["created_at"]
            same = [
                attestation
                for attestation in known
                if (attestation["tags"], attestation["created_at"]) == (tags, created_at)
            ]
            events += same or [self.authority.sign(ATTESTATION, tags, created_at)]
        return events
