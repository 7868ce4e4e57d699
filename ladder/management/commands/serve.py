from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from ladder import database, first_admin
from ladder.server import Server


class Command(BaseCommand):
    help = "Prepare the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        database.prepare()
        site = f"http://127.0.0.1:{port}"
        lines = [f"{settings.CLUB_NAME} is at {site}/"]
        if path := first_admin.path():
            lines.append(f"There is no admin yet. Create one, once, at {site}{path}")

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        Server("127.0.0.1", port, 2, announce).run()
