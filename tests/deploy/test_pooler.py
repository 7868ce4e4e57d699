"""Behind PgBouncer in transaction mode, where each transaction may get another session."""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.deploy.test_starting import LINK, NEWCOMERS, top_rating
from tests.postgresql import OWNER
from tests.site import ROOT, Server, Visitor, free_port, run

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
CONFIG = """
[databases]
* = host={server.hostname} port={server.port} user={server.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
; Take the sessions in turn, so that whatever relies on one fails.
server_round_robin = 1
"""
IMPATIENT = """
from ladder.management.cli import main
from ladder.storage import locks
locks.QUIET_SECONDS, locks.WAIT_SECONDS = 0, 1
main()
"""
HOLD_THE_LOCK = """
import time, django
django.setup()
from ladder.operations.migrating import create_data_dir
from ladder.storage.locks import process_lock
create_data_dir()
with process_lock("migrating"):
    print("held", flush=True)
    time.sleep(60)
"""


@pytest.fixture
def pooled(postgresql_url, tmp_path):
    """The variables of an empty club behind the pooler."""
    if not PGBOUNCER:
        pytest.skip("needs PgBouncer")
    server, port = urlsplit(postgresql_url), free_port()
    with psycopg.connect(postgresql_url, autocommit=True) as direct:
        direct.execute(f"ALTER DATABASE {server.path[1:]} SET timezone = 'Asia/Tokyo'")
    url = f"postgres://{server.username}@127.0.0.1:{port}{server.path}"
    with tempfile.TemporaryDirectory(prefix="ladder-pgbouncer-") as folder:
        config = Path(folder, "pgbouncer.ini")
        config.write_text(CONFIG.format(server=server, port=port))
        # Like PostgreSQL, it refuses to run as root.
        if OWNER:
            shutil.chown(folder, OWNER)
            shutil.chown(config, OWNER)
        with subprocess.Popen([PGBOUNCER, "--quiet", config], user=OWNER) as pooler:
            try:
                open_both_sessions(url)
                yield {"DATABASE_URL": url, "LADDER_DATA_DIR": tmp_path, "TIME_ZONE": "UTC"}
            finally:
                pooler.kill()


def open_both_sessions(url):
    for _ in range(100):
        try:
            with psycopg.connect(url) as first, psycopg.connect(url) as second:
                first.execute("SELECT 1")
                second.execute("SELECT 1")
            return
        except psycopg.OperationalError:
            time.sleep(0.1)
    raise AssertionError("PgBouncer did not start.")


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchall()


def test_three_start_at_once_serve_and_leave_no_lock(pooled, postgresql_url):
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(**pooled)) for _ in range(3)]
        links = [server.wait_for(LINK) for server in servers]
        boss = Visitor(servers[0].port)
        boss.create_admin(links[0])
        assert boss.post("/admin/record/", **NEWCOMERS).status == 302
        boss.port = servers[1].port
        # Often enough for the driver to prepare its statements, if it were to.
        assert [top_rating(boss) for _ in range(12)] == [1216] * 12
        locks = """SELECT objid FROM pg_locks JOIN pg_database ON oid = database
            WHERE locktype = 'advisory' AND datname = current_database()"""
        assert ask(postgresql_url, locks) == []


def test_times_are_right_in_every_session_of_a_database_in_another_zone(pooled):
    script = """
from django.db import connection
for _ in range(4):
    with connection.cursor() as cursor:
        cursor.execute("SELECT timestamptz '2026-03-20 23:30+00'")
        print(cursor.fetchone()[0].isoformat())
"""
    shown = run("shell", "--verbosity=0", "--command", script, **pooled)
    assert shown.stdout.split() == ["2026-03-20T23:30:00+00:00"] * 4, shown.stderr


@pytest.mark.parametrize("database", ["site", "pooled"])
def test_a_start_says_what_it_waits_for_gives_up_and_later_succeeds(database, request):
    club = request.getfixturevalue(database)
    holding = (sys.executable, "-c", HOLD_THE_LOCK)
    with Server(holding, ROOT, DJANGO_SETTINGS_MODULE="ladder.settings", **club) as holder:
        holder.wait_for("held")
        refused = start_impatiently(club)
    assert refused.returncode == 1
    waiting, stopped = refused.stderr.splitlines()
    assert waiting.endswith("seconds for another Ladder process to finish migrating.")
    assert stopped.startswith("Ladder stopped: It waited 1 seconds for another Ladder process")
    with Server(**club) as server:
        server.wait_for()


def test_a_start_gives_up_on_a_locked_table(pooled, postgresql_url):
    with psycopg.connect(postgresql_url) as other:
        other.execute("CREATE TABLE django_migrations ()")
        other.commit()
        other.execute("LOCK TABLE django_migrations")
        refused = start_impatiently(pooled)
    assert refused.returncode == 1
    assert "It waited 1 seconds for another process to unlock" in refused.stderr


def start_impatiently(club):
    program = (sys.executable, "-c", IMPATIENT)
    return run("serve", program=program, cwd=ROOT, PORT=free_port(), **club)


def test_a_site_that_gets_only_health_checks_lets_its_database_sleep(pooled, postgresql_url):
    sessions = """SELECT pid, state, state_change FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend'
        AND pid <> pg_backend_pid() ORDER BY pid"""
    with Server(**pooled) as server:
        server.wait_for()
        visitor = Visitor(server.port)
        assert visitor.get("/").status == 200
        before = ask(postgresql_url, sessions)
        # A connection counts as activity only while it is in a transaction.
        assert {state for _pid, state, _since in before} == {"idle"}
        for _ in range(10):
            assert visitor.get("/livez").text == "ok\n"
            time.sleep(0.3)
        assert ask(postgresql_url, sessions) == before
        assert visitor.get("/healthz").status == 200
        assert ask(postgresql_url, sessions) != before
