"""python -m tests.deploy.installed REQUIREMENT: install it afresh, and serve from elsewhere."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.site import Server, Visitor

PATHS = (
    "/",
    "/rules/",
    "/admin/",
    "/static/theme.css",
    "/static/fonts/archivo.woff2",
    "/static/django_htmx/htmx-2.min.js",
)

with tempfile.TemporaryDirectory() as folder:
    home = Path(folder)
    venv.create(home / "venv", with_pip=True)
    subprocess.run([home / "venv/bin/pip", "install", "--quiet", sys.argv[1]], check=True)
    with Server([home / "venv/bin/ladder", "serve"], home, XDG_DATA_HOME=home / "share") as server:
        boss = Visitor(server.port)
        boss.create_admin(server.wait_for(r"/setup/\w+/"))
        assert {path: boss.get(path).status for path in PATHS} == dict.fromkeys(PATHS, 200)
    assert [file.parent for file in home.rglob("*.sqlite3")] == [home / "share/ladder"]
print(f"{sys.argv[1]} installs and serves.")
