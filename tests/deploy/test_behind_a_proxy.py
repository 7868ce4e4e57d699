"""A copy of the checkout runs these, so that its own data directory is the test's."""

import shutil
import sys

import pytest

from tests.site import ROOT, free_port, run


@pytest.fixture
def manage(tmp_path):
    shutil.copy(ROOT / "manage.py", tmp_path)
    shutil.copytree(ROOT / "ladder", tmp_path / "ladder")
    for name in ("ratings", "static", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name)
    program = (sys.executable, "manage.py")
    return lambda name, **variables: run(
        name, program=program, cwd=tmp_path, BEHIND_PROXY="true", **variables
    )


@pytest.mark.parametrize(
    ("command", "url"), [("serve", ""), ("migrate", ""), ("check", "sqlite:///club.sqlite3")]
)
def test_no_database_is_made_in_a_folder_that_nobody_named(manage, tmp_path, command, url):
    (tmp_path / "data").mkdir()
    refused = manage(command, DATABASE_URL=url, PORT=free_port())
    assert "Set LADDER_DATA_DIR to a folder that lasts" in refused.stderr
    assert (refused.returncode, list(tmp_path.rglob("*.sqlite3"))) == (1, [])


def test_a_named_folder_will_do_and_so_will_a_database_that_exists(manage, tmp_path):
    assert manage("check", LADDER_DATA_DIR=tmp_path / "new").returncode == 0
    assert manage("check", DATABASE_URL=f"sqlite:///{tmp_path}/club.sqlite3").returncode == 0
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "ladder.sqlite3").touch()
    assert manage("check").returncode == 0
