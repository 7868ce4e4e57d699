from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from ladder.config.environment import RELAY_SCHEMES
from ladder.nostr import duels
from ladder.nostr.event_files import EventFile
from ladder.nostr.publishing import Destination, Publisher
from ladder.nostr.relays import Relay
from ladder.nostr.signing import club_authority
from ladder.operations import migrating
from ladder.storage import locks


class Command(BaseCommand):
    help = "Publish signed Glicko-2 attestations, and withdraw those that corrections made stale."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--relay", action="append", default=[], metavar="URL", help="instead of NOSTR_RELAYS")
        add(
            "--output", type=Path, metavar="FILE", help="a JSON Lines file, instead of NOSTR_RELAYS"
        )
        add("--dry-run", action="store_true", help="say what would be sent, and send nothing")
        add("--withdraw-all", action="store_true", help="withdraw all that this key published")

    def handle(self, *args: Any, relay: list[str], output: Path | None, **options: Any) -> None:
        authority = club_authority()
        if not authority:
            raise CommandError("Set NOSTR_SECRET_KEY first. The make_nostr_key command makes one.")
        urls = relay if relay or output else settings.NOSTR_RELAYS
        if not all(url.startswith(RELAY_SCHEMES) for url in urls):
            raise CommandError("--relay must start with wss:// or ws://.")
        destinations: list[Destination] = [Relay(url, authority) for url in dict.fromkeys(urls)]
        destinations += [EventFile(output)] if output else []
        if not destinations:
            raise CommandError("Say where to publish: --relay, --output or NOSTR_RELAYS.")
        publisher = Publisher(authority, destinations, self._say, options["dry_run"])
        try:
            # Two runs at once would each issue the same results.
            with migrating.prepared(), locks.process_lock("publishing"):
                publisher.publish(None if options["withdraw_all"] else duels.pools(authority))
        except duels.Unpublishable as reason:
            raise CommandError(f"Nothing was published. {reason}") from None
        if publisher.failures:
            reasons = (f"{one.name}: {why}" for one, why in publisher.failures.items())
            raise CommandError("\n".join(["Not finished. A later run resumes.", *reasons]))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
