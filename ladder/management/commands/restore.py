from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ladder.operations import backups, migrating, restoring


class Command(BaseCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                migrating.prepare()
                counts, differences = restoring.restore(opened)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except backups.NotRestored as reason:
            raise CommandError(f"Nothing was changed. {reason}") from None
        self.stdout.write(f"Restored {backups.summary(counts)}.")
        for difference in differences:
            self.stdout.write(difference)
