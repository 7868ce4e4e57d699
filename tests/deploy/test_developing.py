"""`make dev`, run on a copy of the source that the test edits."""

import shutil
import sys
import time
from contextlib import suppress

from tests.site import ROOT, Server, Visitor, free_port


def eventually(visitor, path, wanted):
    for _ in range(150):
        with suppress(OSError):
            if wanted in visitor.get(path).text:
                return True
        time.sleep(0.2)
    return False


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_an_edit_to_a_style_a_template_or_the_code_shows_without_a_restart(tmp_path):
    for folder in ("ladder", "ratings", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    port = free_port()
    command = (sys.executable, "manage.py", "demo", "--dev", "--port", str(port))
    with Server(command, tmp_path, PYTHONUNBUFFERED=1) as server:
        server.wait_for(f"http://127.0.0.1:{port}/")
        visitor = Visitor(port)
        assert "DEBUG = True" in visitor.get("/nothing/").text
        assert eventually(visitor, "/", "All-Time Standings")
        with (tmp_path / "static/theme.css").open("a") as sheet:
            sheet.write("/* The end. */")
        assert visitor.get("/static/theme.css").text.endswith("/* The end. */")
        # The reloader notes each file's time once a second, and can miss an edit before that.
        time.sleep(2)
        edit(tmp_path / "templates/web/frame.html", "How it works", "An edited template")
        assert eventually(visitor, "/", "An edited template")
        edit(tmp_path / "ladder/boards/standings.py", "All-Time Standings", "Edited code")
        assert eventually(visitor, "/", "Edited code")
