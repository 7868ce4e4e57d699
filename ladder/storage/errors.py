"""Telling a busy, absent, full or read-only database from a broken one."""

import sqlite3
from enum import Enum, auto

from django.db import InterfaceError, OperationalError


class Obstacle(Enum):
    """Why a sound database could not be written to."""

    BUSY = auto()
    DOWN = auto()
    DISK_FULL = auto()
    DISK_FAILED = auto()
    READ_ONLY = auto()


_SQLITE_OBSTACLES = {
    sqlite3.SQLITE_BUSY: Obstacle.BUSY,
    sqlite3.SQLITE_FULL: Obstacle.DISK_FULL,
    # A full disk often shows as this too, when the write-ahead log's index can't grow.
    sqlite3.SQLITE_IOERR: Obstacle.DISK_FAILED,
    sqlite3.SQLITE_READONLY: Obstacle.READ_ONLY,
}
_POSTGRESQL_OBSTACLES = {
    "55P03": Obstacle.BUSY,
    # Too many connections, and a server that is stopping, has crashed or is starting.
    **dict.fromkeys(("53300", "57P01", "57P02", "57P03", "08006", "08P01"), Obstacle.DOWN),
    "53100": Obstacle.DISK_FULL,
    "25006": Obstacle.READ_ONLY,
}


def obstacle_behind(error: BaseException) -> Obstacle | None:
    """Return what stopped a write, or None if the error means something else."""
    cause = error.__cause__ or error
    if code := getattr(cause, "sqlite_errorcode", None):
        return _SQLITE_OBSTACLES.get(code & 0xFF)
    state = getattr(cause, "sqlstate", None)
    # With no state, it is the driver that found no server.
    if isinstance(error, OperationalError | InterfaceError) and not state:
        return Obstacle.DOWN
    return _POSTGRESQL_OBSTACLES.get(state or "")
