"""The entry point of both `manage.py` and the installed `ladder` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Ladder cannot start. {error}")
    execute_from_command_line()
