"""The backups that a running site keeps of a SQLite database, in `backups` beside it."""

import logging
import time
from pathlib import Path

from django.db import connection

from ladder import clock
from ladder.club import club_settings
from ladder.operations import backups, migrating
from ladder.storage import locks
from ladder.storage.files import remove_abandoned_drafts, replacing

KEPT = 14
CHECK_SECONDS = 3600


def folder() -> Path | None:
    if connection.vendor != "sqlite":
        return None
    return Path(connection.settings_dict["NAME"]).parent / "backups"


def run_forever() -> None:
    """Take each day's backup, for as long as the process lives."""
    while folder():
        try:
            with club_settings.in_force():
                take()
        except Exception:
            logging.getLogger(__name__).exception("Today's backup failed, and is tried again.")
        finally:
            connection.close()
        tidy()
        time.sleep(CHECK_SECONDS)


def tidy() -> None:
    """Delete the copies of the club that would otherwise keep anonymised names for ever."""
    if home := folder():
        remove_abandoned_drafts(home)
        remove_abandoned_drafts(home.parent)
        migrating.remove_old_copies()


def take() -> None:
    """Write today's backup, unless there is one or nothing has changed since the last."""
    home = folder()
    if not (home and backups.holds_a_club()):
        return
    stem = Path(connection.settings_dict["NAME"]).stem
    todays = home / f"{stem}-daily-{clock.today()}.backup"
    with locks.process_lock("backing-up"):
        dailies = home.glob(f"{stem}-daily-????-??-??.backup")
        # A wrong clock may have left one dated in the future. It is not the last one taken.
        earlier = sorted(file for file in dailies if file.name < todays.name)
        if todays.exists():
            return
        home.mkdir(mode=0o700, exist_ok=True)
        with replacing(todays, mode=0o600) as file:
            backups.write(file)
        if earlier and backups.hold_the_same_club(earlier[-1], todays):
            todays.unlink()
            return
        for old in earlier[: 1 - KEPT]:
            old.unlink()
