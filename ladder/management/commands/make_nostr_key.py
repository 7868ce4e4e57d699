from typing import Any

from django.core.management.base import BaseCommand

from ladder.nostr import signing


class Command(BaseCommand):
    help = "Make a new key for the club to sign ratings with. Nothing is saved."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        secret = signing.new_secret()
        self.stdout.write(f"NOSTR_SECRET_KEY={secret}")
        self.stdout.write(f"# Its public key is {signing.npub(signing.Authority(secret).key)}")
