"""Read what each destination holds, compare it with the replay, and send the difference."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ladder.nostr.attestations import ATTESTATION, DELETION, DUEL, values
from ladder.nostr.duels import Duel, check_same_club
from ladder.nostr.event_files import EventFile
from ladder.nostr.reconciling import Chain, deleted_ids, deletions, label
from ladder.nostr.relays import Relay, TooOld, Unavailable
from ladder.nostr.signing import Authority, Event, flaw

Destination = Relay | EventFile
Held = dict[str, Event]

# Seconds left free after the last event, so that many new results can follow soon after a run.
HEADROOM = 6 * 3600
PROGRESS_EVERY = 500


@dataclass
class Publisher:
    authority: Authority
    destinations: Sequence[Destination]
    say: Callable[[str], None]
    dry_run: bool = False
    failures: dict[Destination, Unavailable] = field(default_factory=dict)

    def publish(self, pools: Sequence[Sequence[Duel]] | None) -> None:
        """Publish these pools. Given None, withdraw everything."""
        self._round(pools, HEADROOM, [])
        strict = [
            destination for destination, why in self.failures.items() if isinstance(why, TooOld)
        ]
        if strict:
            self.say("A relay refuses old events, so what it lacks is issued again.")
            self.failures.clear()
            self._round(pools, 0, strict)

    def _round(
        self, pools: Sequence[Sequence[Duel]] | None, headroom: int, strict: list[Destination]
    ) -> None:
        held: dict[Destination, Held] = {}
        for destination in self.destinations:
            with self._trying(destination):
                held[destination] = self._own_events(destination)
        if not held:
            return
        published = {event["id"]: event for events in held.values() for event in events.values()}
        unusable = deleted_ids(published.values())
        if pools is not None:
            standing = _stale(published, {}) - unusable
            check_same_club([label(published[event_id]) for event_id in standing])
        for destination in held.keys() & strict:
            unusable |= published.keys() - held[destination].keys()
        chain = Chain(self.authority, published.values(), unusable)
        end = int(time.time()) - headroom
        wanted = {
            event["id"]: event for pool in pools or () for event in chain.events_of(pool, end)
        }
        for destination, events in held.items():
            with self._trying(destination):
                self._bring_up_to_date(destination, events, wanted)

    @contextmanager
    def _trying(self, destination: Destination) -> Iterator[None]:
        try:
            yield
        except Unavailable as reason:
            self.failures.setdefault(destination, reason)
        finally:
            destination.close()

    def _own_events(self, destination: Destination) -> Held:
        key = self.authority.key
        events = destination.read((DELETION, DUEL, ATTESTATION), [key])
        return {
            event["id"]: event for event in events if not flaw(event) and event["pubkey"] == key
        }

    def _bring_up_to_date(self, destination: Destination, held: Held, wanted: Held) -> None:
        missing = [event for event in wanted.values() if event["id"] not in held]
        stale = _stale(held, wanted)
        # A stale attestation's duel is withdrawn too, whether or not the destination serves it.
        named = {tag[0] for event_id in stale for tag in values(held[event_id], "e") if tag}
        duels = named - wanted.keys()
        doomed = (stale | duels) - deleted_ids(held.values())
        verb = "would send" if self.dry_run else "sending"
        plan = f"{verb} {len(missing)} events, withdrawing {len(doomed)}"
        self.say(
            f"{destination.name}: {plan if missing or doomed else 'up to date, 0 events to send'}."
        )
        if self.dry_run:
            return
        if missing or doomed:
            # New events go first: if they are refused, the old ones are better than none.
            withdrawals = deletions(self.authority, doomed, int(time.time()))
            destination.write(self._paced([*missing, *withdrawals]), stale)
            # Some relays answer OK to an event that they drop.
            held = self._own_events(destination)
        if lost := wanted.keys() - held.keys():
            raise Unavailable(f"it accepted {len(lost)} events and does not serve them")
        if kept := _stale(held, wanted) - deleted_ids(held.values()):
            raise Unavailable(f"it drops deletions, and still serves {len(kept)} stale events")
        if kept := _stale(held, wanted):
            self.say(f"  It still serves {len(kept)} withdrawn events, beside their deletions.")

    def _paced(self, events: list[Event]) -> Iterator[Event]:
        for count, event in enumerate(events, 1):
            # Only once the headroom is used up: relays refuse events from the future.
            time.sleep(max(0, event["created_at"] - time.time()))
            yield event
            if count % PROGRESS_EVERY == 0:
                self.say(f"  {count} of {len(events)}")


def _stale(held: Held, wanted: Held) -> set[str]:
    ours = (event for event in held.values() if event["kind"] == ATTESTATION or label(event))
    return {event["id"] for event in ours} - wanted.keys()
