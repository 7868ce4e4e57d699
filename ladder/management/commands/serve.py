from argparse import ArgumentParser
from contextlib import suppress
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection

from ladder.chat import posting
from ladder.club import club_settings
from ladder.config import env_file, environment, hosts
from ladder.operations import daily_backups, migrating, server
from ladder.setup import first_admin, password_reset
from ladder.storage import tickets, transactions

LOOPBACK = "127.0.0.1"
UNKNOWN_NAME = "YOUR-SITE"


class Command(BaseCommand):
    help = "Prepare the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=settings.PORT)
        parser.add_argument(
            "--host",
            default=LOOPBACK,
            help="0.0.0.0 opens the site to the network, and :: over IPv6 too",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError("--port must be from 1 to 65535.")
        # Make the secret now, so that a failure stops the start and not a login.
        str(settings.SECRET_KEY)
        if copy := migrating.prepare():
            self.stdout.write(f"The database was upgraded. It is kept as it was in {copy}")
        if not (settings.HOST and settings.HOST.wipes_disk):
            with suppress(OSError, ImproperlyConfigured):
                # A site with a read-only disk runs without the file.
                env_file.write_if_missing(environment.created(settings.DATA_DIR))
        try:
            listener = server.listen(host, port)
        except OSError as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
        if host != LOOPBACK and not settings.HOST:
            settings.ALLOWED_HOSTS += hosts.local_names()
        sites = _addresses(host, port)
        name = club_settings.load().name
        lines = [f"{name} is at {site}/" for site in sites]
        if path := first_admin.path():
            lines.append(f"There is no admin yet. Create one, once, at {sites[0]}{path}")
        elif settings.RESET_PASSWORD_FOR:
            lines.append(password_reset.announcement(sites[0]))
        if UNKNOWN_NAME in sites[0]:
            lines.append(f"The host doesn't say its name: put the site's own for {UNKNOWN_NAME}.")
        application = get_wsgi_application()
        transactions.write_if_free(tickets.clear_expired)
        connection.close()
        Thread(target=daily_backups.run_forever, daemon=True).start()
        posting.resume()
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        server.serve(application, listener)


def _addresses(host: str, port: int) -> list[str]:
    if settings.HOST:
        return [settings.SITE_URL or f"https://{UNKNOWN_NAME}"]
    names = [LOOPBACK, *hosts.local_addresses()] if host in ("0.0.0.0", "::") else [host]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in names]
