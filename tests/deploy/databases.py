"""Reaching a site's database from outside it."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from tests.site import ROOT, run

RELEASES = ROOT / "tests/ladder/releases"
COPIED = (
    *("django_content_type", "auth_permission", "auth_group", "auth_group_permissions"),
    *("auth_user", "auth_user_groups", "auth_user_user_permissions", "django_session"),
    *("ladder_player", "ladder_match", "trail_edit", "trail_change"),
)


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


def install_release(site, name="0.1.0"):
    """Give the site the database that a release wrote, or on PostgreSQL the same rows."""
    site["LADDER_DATA_DIR"].mkdir(exist_ok=True)
    file = site["LADDER_DATA_DIR"] / "ladder.sqlite3"
    shutil.copyfile(RELEASES / f"{name}.sqlite3", file)
    if "DATABASE_URL" not in site:
        return
    with closing(sqlite3.connect(file)) as old:
        applied = dict(old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app"))
        for app in ("auth", "sessions", "ladder", "trail"):
            assert run("migrate", app, applied[app], **site).returncode == 0
        with connect(site) as new:
            new.execute("SET TIME ZONE 'UTC'")
            new.execute(f"TRUNCATE {', '.join(COPIED)} CASCADE")
            for table in COPIED:
                copy_table(table, old, new)


def copy_table(table, old, new):
    rows = old.execute(f"SELECT * FROM {table}")
    columns = ", ".join(f'"{column[0]}"' for column in rows.description)
    with new.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    if '"id"' in columns:
        new.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
