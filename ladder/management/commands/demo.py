import csv
import os
import secrets
import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from ladder import clock
from ladder.config import environment
from ladder.config.variables import VARIABLES
from ladder.operations import demo

# Whatever would tie the demo to a real club.
_CLUB_VARIABLES = {*VARIABLES, *environment.HOST_MARKERS}


class Command(BaseCommand):
    help = "Serve an invented club from a throwaway database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=settings.PORT)
        parser.add_argument(
            "--dev", action="store_true", help="with DEBUG, and reload when a file changes"
        )

    def handle(self, *args: Any, port: int, dev: bool, **options: Any) -> None:
        with tempfile.TemporaryDirectory(prefix="ladder-demo-") as folder:
            results = Path(folder, "results.csv")
            with results.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, demo.COLUMNS)
                writer.writeheader()
                writer.writerows(demo.results(clock.today()))
            # Child processes, because this one's settings name the real database.
            variables = {name: os.environ[name] for name in os.environ.keys() - _CLUB_VARIABLES}
            variables["LADDER_DATA_DIR"] = folder
            chosen = demo.SETTINGS | {
                "TIME_ZONE": settings.TIME_ZONE,
                "LANGUAGE": settings.FIXED_SETTINGS.get("LANGUAGE", ""),
            }
            _run(
                variables, "configure", "-v0", *(f"{name}={text}" for name, text in chosen.items())
            )
            _run(variables, "import_results", str(results), "--verbosity", "0")
            if dev:
                self._develop(variables, port)
            else:
                _run(variables, "serve", "--port", str(port))

    def _develop(self, variables: dict[str, str], port: int) -> None:
        password = secrets.token_hex(6)
        account = {"DJANGO_SUPERUSER_PASSWORD": password, "DJANGO_SUPERUSER_EMAIL": "a@example.org"}
        _run(variables | account, "createsuperuser", "--noinput", "--username=admin", "-v0")
        self.stdout.write(f"Log in to /admin/ as admin, with the password {password}")
        self.stdout.flush()
        development = {"DJANGO_SETTINGS_MODULE": "ladder.settings_dev"}
        _run(variables | development, "runserver", f"127.0.0.1:{port}")


def _run(variables: dict[str, str], *arguments: str) -> None:
    home = environment.PACKAGE.parent
    command = [sys.executable, "-m", "ladder", *arguments]
    stopped: list[bool] = []
    with subprocess.Popen(command, env=variables, cwd=home) as child:

        def stop_child(_number: int, _frame: object) -> None:
            stopped.append(True)
            child.terminate()

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, stop_child)
    # Windows can only kill a child, which then ends with code 1.
    if child.returncode and not stopped:
        raise CommandError(f"The demo stopped in {arguments[0]}.")
