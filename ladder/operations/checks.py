"""What must hold before the club is opened. Commands that touch no club skip Django's checks."""

import logging
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage
from django.core.exceptions import ImproperlyConfigured

from ladder.config import env_file, environment, hosts
from ladder.nostr import signing


def check_settings(**_options: Any) -> list[CheckMessage]:
    """Raise rather than report, so that a volunteer reads one plain message and no error codes."""
    _warn_of_notes()
    database = settings.DATABASES["default"]
    hosts.require_settings(settings.HOST, database)
    named_file = environment.text("DATABASE_URL").startswith("sqlite")
    if named_file and not Path(database["NAME"]).parent.is_dir():
        raise ImproperlyConfigured("DATABASE_URL must name a SQLite file in a folder that exists.")
    signing.club_authority()
    return []


def _warn_of_notes() -> None:
    """Only warn, since a club may mean its #. The value is left out, since it may be a secret."""
    for name in env_file.names_with_notes(settings.DATA_DIR):
        if environment.source(name) == "file":
            logging.getLogger(__name__).warning(
                "%s in %s has a # in its value, and all that follows is part of the value. "
                "Move a note to a line of its own. If the # is meant, put the value in quotes.",
                name,
                env_file.path_in(settings.DATA_DIR),
            )
