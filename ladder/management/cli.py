"""The entry point of both `manage.py` and the installed `ladder` command."""

import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from ladder.storage.errors import Obstacle, obstacle_behind

_ADVICE = {
    Obstacle.BUSY: "Another process is writing to it. Nothing was changed: try again later.",
    Obstacle.DOWN: "Check that it is running, and that DATABASE_URL is right.",
    Obstacle.DISK_FULL: "The disk is full. Nothing was changed: free some space, and try again.",
    Obstacle.DISK_FAILED: "The disk may be full. Nothing was changed: check it, and try again.",
    Obstacle.READ_ONLY: "It is read-only. Nothing was changed.",
    None: "Check DATABASE_URL and LADDER_DATA_DIR, and that the disk has room and can be written.",
}


def main() -> None:
    # numpy would start a thread for each core, for algebra that Ladder never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # Players' names may hold letters that the terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        django.setup()
        from ladder.chat import posting

        execute_from_command_line(["ladder", *sys.argv[1:]])
        # An import's post must go out while threads can still be started.
        posting.wait()
    except ImproperlyConfigured as error:
        sys.exit(f"Ladder cannot start. {error}")
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        sys.exit(f"The database {name} is not usable: {error}\n{_advice(error)}")
    except BrokenPipeError:
        # Whoever was reading has seen enough, as `head` does. Python would complain on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"Ladder stopped: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _advice(error: DatabaseError) -> str:
    # Django keeps its base class for SQLite's "malformed" and "not a database".
    if type(error) is DatabaseError:
        return "If it is damaged, move it aside and restore a backup."
    return _ADVICE[obstacle_behind(error)]
