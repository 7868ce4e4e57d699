"""Reaching a site's database from outside it."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from tests.site import ROOT, run

RELEASES = ROOT / "tests/ladder/releases"


def connect(site):
    if url := site.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    return closing(
        sqlite3.connect(site["LADDER_DATA_DIR"] / "ladder.sqlite3", isolation_level=None)
    )


@contextmanager
def write_lock(site):
    """Hold the lock, as a long import does."""
    with connect(site) as connection:
        postgresql = "DATABASE_URL" in site
        connection.execute("SELECT pg_advisory_lock(1760738)" if postgresql else "BEGIN IMMEDIATE")
        yield


def install_first_release(site):
    """Give the site the database that 0.1.0 wrote, or on PostgreSQL the same tables and rows."""
    site["LADDER_DATA_DIR"].mkdir(exist_ok=True)
    file = site["LADDER_DATA_DIR"] / "ladder.sqlite3"
    shutil.copyfile(RELEASES / "0.1.0.sqlite3", file)
    if "DATABASE_URL" not in site:
        return
    for target in (["auth"], ["ladder", "0001"], ["trail", "0001"]):
        assert run("migrate", *target, **site).returncode == 0
    with closing(sqlite3.connect(file)) as old, connect(site) as new:
        new.execute("SET TIME ZONE 'UTC'")
        for table in ("auth_user", "ladder_player", "ladder_match", "trail_edit", "trail_change"):
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with new.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            new.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
