from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ladder.config.environment import RELAY_SCHEMES
from ladder.nostr.attestations import ATTESTATION, DELETION
from ladder.nostr.event_files import EventFile
from ladder.nostr.relays import Relay, Unavailable
from ladder.nostr.signing import club_authority, flaw, npub, public_key
from ladder.nostr.verifying import Findings, verify


class Command(BaseCommand):
    help = "Check any authority's Glicko-2 attestations, and print the current ratings."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("source", metavar="FILE|URL", help="a JSON Lines file, or a relay")
        add(
            "--authority",
            action="append",
            default=[],
            type=_key,
            metavar="KEY",
            help="only this npub or hex key; may be repeated",
        )
        add("--pools", choices=("game", "variant"), default="game")

    def handle(
        self, *args: Any, source: str, authority: list[str], pools: str, **more: Any
    ) -> None:
        try:
            events = _events(source, authority)
        except Unavailable as reason:
            raise CommandError(f"{source}: {reason}") from None
        findings = verify(events, authority)
        self._print(findings, per_variant=pools == "variant")
        if findings.bad:
            raise CommandError(f"Bad events: {len(findings.bad)}.")
        if not any(event["kind"] in (ATTESTATION, DELETION) for event in findings.genuine):
            raise CommandError("There are no attestations to check.")

    def _print(self, findings: Findings, *, per_variant: bool) -> None:
        say = self.stdout.write
        for pool, latest in findings.ratings(per_variant=per_variant).items():
            say(
                f"{pool.game} {pool.variant}".strip()
                + f", rated by {npub(pool.authority)} ({pool.authority})"
            )
            for one in latest:
                rating, margin = float(one.post[0]), 2 * float(one.post[1])
                doubt = "  unchecked" * (one.id in findings.unchecked)
                say(f"  {rating:8.2f} ± {margin:6.2f}  {one.player}  {npub(one.player)}{doubt}")
        for word, reasons in (("Unchecked", findings.unchecked), ("Bad", findings.bad)):
            for name, reason in reasons.items():
                say(f"{word}: {name}: {reason}.")
        say(
            f"{len(findings.sound) - len(findings.unchecked)} verified, "
            f"{len(findings.unchecked)} unchecked, {len(findings.bad)} bad, "
            f"{findings.withdrawn} withdrawn, {findings.superseded} duplicates ignored."
        )


def _key(text: str) -> str:
    try:
        return public_key(text)
    except ValueError:
        # Not repeated, in case it is a secret key.
        raise ArgumentTypeError("give an npub, or 64 hex digits") from None


def _events(source: str, authors: list[str]) -> dict[str, Any]:
    if source.startswith(("http://", "https://")):
        raise Unavailable("a relay's address starts with wss://. Download a file first.")
    if not source.startswith(RELAY_SCHEMES):
        return {f"line {n}": event for n, event in EventFile(Path(source)).lines().items()}
    with closing(Relay(source, club_authority())) as relay:
        events = relay.read([ATTESTATION], authors)
        # A public relay holds everyone's deletions, and only these authors' matter.
        signers = authors or sorted({event["pubkey"] for event in events if not flaw(event)})
        events += relay.read([DELETION], signers) if signers else []
    return {f"event {n} from the relay": event for n, event in enumerate(events, 1)}
