"""The entry point of both `manage.py` and the installed `ladder` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Ladder cannot start. {error}")
    try:
        execute_from_command_line(["ladder", *sys.argv[1:]])
    except DatabaseError as error:
        sys.exit(
            f"The database {connection.settings_dict['NAME']} is not usable: {error}\n"
            "Check DATABASE_URL and LADDER_DATA_DIR. "
            "If it is damaged, move it aside and restore a backup."
        )
    except KeyboardInterrupt:
        sys.exit(130)
