from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ladder.operations import backup_reminder, backups, migrating
from ladder.storage.files import replacing
from ladder.trail.models import Edit


class Command(BaseCommand):
    help = "Write players, results, the edit trail and accounts to one file, while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with migrating.prepared_for_reading():
                counts = _write(file)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {backups.summary(counts)} to {file}.")


def _write(file: Path) -> dict[str, int]:
    if not backups.holds_a_club():
        raise CommandError("This database is empty. Check DATABASE_URL and LADDER_DATA_DIR.")
    if file.exists() and (file.stat().st_size or not file.is_file()):
        _check_it_may_be_replaced(file)
    last_edit = Edit.objects.newest_id()
    # It holds password hashes and private notes.
    with replacing(file, mode=0o600) as opened:
        counts = backups.write(opened)
    backup_reminder.note_backup(last_edit)
    return counts


def _check_it_may_be_replaced(file: Path) -> None:
    try:
        if not file.is_file():
            raise backups.NotRestored
        with file.open("rb") as opened:
            backups.check(opened)
    except backups.NotRestored:
        raise CommandError(f"{file} is not an earlier backup. Choose another name.") from None
