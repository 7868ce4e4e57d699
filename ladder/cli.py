"""The entry point of both `manage.py` and the installed `ladder` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Ladder cannot start. {error}")
    try:
        execute_from_command_line(["ladder", *sys.argv[1:]])
    except OperationalError as error:
        sys.exit(f"The database is not usable. Check DATABASE_URL or LADDER_DATA_DIR.\n{error}")
