"""A throwaway PostgreSQL on loopback.

`python -m tests.postgresql COMMAND...` runs a command with TEST_POSTGRESQL_URL set to one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.site import free_port

# Debian keeps it off the PATH.
PG_CTL = shutil.which("pg_ctl") or max(
    Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
)
# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __enter__(self):
        if not PG_CTL:
            sys.exit("PostgreSQL is not installed.")
        self.folder, port = tempfile.mkdtemp(prefix="ladder-postgresql-"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        if OWNER:
            shutil.chown(self.folder, OWNER)
        self._control(
            "initdb", "-o", "--auth=trust --encoding=UTF8 --no-locale --username=postgres"
        )
        self._control("start", "--log=log", "-o", f"-h 127.0.0.1 -p {port} -k {self.folder}")
        return self

    def __exit__(self, *error):
        self._control("stop", "--mode=immediate")
        shutil.rmtree(self.folder)

    @contextmanager
    def stopped(self):
        self._control("stop", "--mode=fast")
        try:
            yield
        finally:
            # Unlike `start`, this uses the options of the last run.
            self._control("restart", "--log=log")

    def crash_and_restart(self):
        self._control("restart", "--mode=immediate", "--log=log")

    def _control(self, *arguments):
        command = [PG_CTL, "--silent", "--pgdata=data", *arguments]
        subprocess.run(command, check=True, cwd=self.folder, user=OWNER)


@contextmanager
def new_database(server_url):
    name = f"ladder_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server_url.rpartition('/')[0]}/{name}"
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRESQL_URL": cluster.url})
        )
