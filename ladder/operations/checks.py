"""What must hold before the club is opened. Commands that touch no club skip Django's checks."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage
from django.core.exceptions import ImproperlyConfigured

from ladder.config import environment, hosts
from ladder.nostr import signing


def check_settings(**_options: Any) -> list[CheckMessage]:
    """Raise rather than report, so that a volunteer reads one plain message and no error codes."""
    database = settings.DATABASES["default"]
    hosts.require_settings(settings.HOST, database)
    named_file = environment.text("DATABASE_URL").startswith("sqlite")
    if named_file and not Path(database["NAME"]).parent.is_dir():
        raise ImproperlyConfigured("DATABASE_URL must name a SQLite file in a folder that exists.")
    signing.club_authority()
    return []
