import sys
from io import TextIOWrapper
from typing import Any

from django.core.management.base import BaseCommand

from ladder.importing.exporting import export
from ladder.operations import migrating
from ladder.storage import transactions


class Command(BaseCommand):
    help = "Write every result to standard output, as a results file."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.ending = ""
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        with migrating.prepared_for_reading(), transactions.snapshot():
            export(self.stdout)
