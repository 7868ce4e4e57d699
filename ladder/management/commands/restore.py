from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from ladder.operations import backups, migrating, restoring


class Command(BaseCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--without-passcode",
            action="store_true",
            help="open the club to everyone, though it had a passcode",
        )

    @no_translations
    def handle(self, *args: Any, file: Path, without_passcode: bool, **options: Any) -> None:
        try:
            with file.open("rb") as opened, migrating.prepared():
                restored = restoring.restore(opened, without_passcode=without_passcode)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except backups.WouldBeOpen as reason:
            raise CommandError(
                f"Nothing was changed. {reason} Run `configure CLUB_PASSCODE=…` first or, to open "
                "the club, add --without-passcode."
            ) from None
        except backups.NotRestored as reason:
            raise CommandError(f"Nothing was changed. {reason}") from None
        self.stdout.write(f"Restored {backups.summary(restored.counts)}.")
        for notice in restored.notices:
            self.stdout.write(notice)
