"""Read what each destination holds, compare it with the replay, and send the difference."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ladder.nostr.attestations import ATTESTATION, DELETION, DUEL
from ladder.nostr.duels import Duel
from ladder.nostr.event_files import EventFile
from ladder.nostr.reconciling import Record, reconcile
from ladder.nostr.relays import Relay, Unavailable
from ladder.nostr.signing import Authority, Event, flaw

Destination = Relay | EventFile
PROGRESS_EVERY = 500


@dataclass
class Publisher:
    authority: Authority
    say: Callable[[str], None]
    dry_run: bool = False
    failures: list[str] = field(default_factory=list)

    def publish(self, pools: Sequence[Sequence[Duel]], destinations: Sequence[Destination]) -> None:
        held: dict[Destination, dict[str, Event]] = {}
        for destination in destinations:
            with self._trying(destination):
                held[destination] = self._own_events(destination)
        if not held:
            return
        published = (event for events in held.values() for event in events.values())
        record = reconcile(self.authority, pools, published, int(time.time()))
        for destination, events in held.items():
            with self._trying(destination):
                self._bring_up_to_date(destination, set(events), record)

    @contextmanager
    def _trying(self, destination: Destination) -> Iterator[None]:
        try:
            yield
        except Unavailable as reason:
            self.failures.append(f"{destination.name}: {reason}")
        finally:
            destination.close()

    def _own_events(self, destination: Destination) -> dict[str, Event]:
        key = self.authority.key
        events = destination.read((DELETION, DUEL, ATTESTATION), [key])
        return {one["id"]: one for one in events if not flaw(one) and one["pubkey"] == key}

    def _bring_up_to_date(self, destination: Destination, held: set[str], record: Record) -> None:
        missing = [event for event in record.events if event["id"] not in held]
        stale = held & record.stale
        verb = "would send" if self.dry_run else "sending"
        if missing or not stale:
            counts = f"{verb} {len(missing)} events, withdrawing {len(stale)}"
            self.say(
                f"{destination.name}: {counts if missing else 'up to date, 0 events to send'}."
            )
        if self.dry_run or not (missing or stale):
            return
        destination.write(self._paced(missing), stale)
        # Some relays answer OK to an event that they drop.
        now_held = set(self._own_events(destination))
        if lost := [
            one for one in missing if one["id"] not in now_held and one["kind"] != DELETION
        ]:
            raise Unavailable(f"it accepted {len(lost)} events and does not serve them")
        if kept := now_held & record.stale:
            self.say(
                f"{destination.name} still serves {len(kept)} withdrawn events. "
                "Readers there must apply the deletions themselves."
            )

    def _paced(self, events: list[Event]) -> Iterator[Event]:
        for count, event in enumerate(events, 1):
            # Only once the headroom is used up: relays refuse events from the future.
            time.sleep(max(0, event["created_at"] - time.time()))
            yield event
            if count % PROGRESS_EVERY == 0:
                self.say(f"  {count} of {len(events)}")
