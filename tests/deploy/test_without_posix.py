"""The commands on a Python that lacks what Windows lacks. This is not Windows itself."""

import sys

import pytest

from tests.site import ROOT, Server, Visitor, run

PROGRAM = (
    sys.executable,
    "-c",
    """
import os, select, sys, time
sys.modules.update(dict.fromkeys(["fcntl", "pwd", "grp", "resource"]))
del os.fork, os.killpg, os.getuid, select.poll, time.tzset
from ladder.management.cli import main
main()
""",
)


@pytest.fixture
def laptop(tmp_path):
    # An old console's code page, and a folder with a space and an umlaut.
    return {
        "LADDER_DATA_DIR": tmp_path / "Jürgen K",
        "PYTHONIOENCODING": "cp437",
        "TIME_ZONE": "Europe/Berlin",
    }


def test_a_club_imports_serves_backs_up_and_restores(laptop, tmp_path):
    sheet = tmp_path / "results.csv"
    sheet.write_text("date,winner,loser\n2026-03-01,Lukasz,Bo\n2026-03-02,李雷,Bo", "utf-8")
    workbook = next((ROOT / "tests/ladder/importing/samples").glob("*.xlsx"))
    for file, options in ((sheet, ()), (workbook, ("--dry-run",))):
        done = run("import_results", file, *options, "-v0", program=PROGRAM, **laptop)
        assert done.returncode == 0, done.stderr
    with Server((*PROGRAM, "serve"), **laptop) as server:
        boss = Visitor(server.port)
        boss.create_admin(server.wait_for(r"/setup/\w+/"))
        assert "李雷" in boss.get("/").text
        for _ in range(2):
            assert (
                run("backup", tmp_path / "club.backup", program=PROGRAM, **laptop).returncode == 0
            )
    assert server.process.returncode == 0
    elsewhere = laptop | {"LADDER_DATA_DIR": tmp_path / "new"}
    assert run("restore", tmp_path / "club.backup", program=PROGRAM, **elsewhere).returncode == 0
    assert "李雷" in run("export_results", program=PROGRAM, **elsewhere).stdout
