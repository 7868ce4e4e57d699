import os
import time
from datetime import timedelta

import pytest
from django.db import connection

from ladder.operations import daily_backups
from tests.club import NOW, command, play


@pytest.fixture
def home(monkeypatch, tmp_path):
    (tmp_path / "backups").mkdir()
    monkeypatch.setattr(daily_backups, "folder", lambda: tmp_path / "backups")
    return tmp_path / "backups"


def test_a_backup_dated_in_the_future_pushes_out_no_history(home, time_machine):
    play("Ada", "Bo")
    time_machine.shift(timedelta(365))
    daily_backups.take()
    time_machine.move_to(NOW, tick=False)
    for day in range(20):
        if day < 2:
            play("Ada", "Cy")
        daily_backups.take()
        time_machine.shift(timedelta(1))
    days = sorted(file.stem[-10:] for file in home.iterdir())
    assert days == ["2026-03-20", "2026-03-21", "2027-03-20"]


def draft(folder, hours_old):
    folder.mkdir()
    (folder / "draft").write_text("Ada")
    os.utime(folder / "draft", (time.time() - hours_old * 3600,) * 2)
    return folder


def test_abandoned_drafts_are_deleted_but_not_one_that_is_being_written(home):
    folders = [
        draft(home / ".ladder-killed", 2),
        draft(home.parent / ".ladder-killed", 2),
        draft(home / ".ladder-writing", 0),
        draft(home / "mine", 2),
    ]
    daily_backups.tidy()
    assert [folder.name for folder in folders if folder.exists()] == [".ladder-writing", "mine"]


def test_the_backup_command_deletes_the_draft_of_one_that_was_killed(tmp_path):
    play("Ada", "Bo")
    draft(tmp_path / ".ladder-killed", 2)
    command("backup", tmp_path / "club.backup")
    assert [file.name for file in tmp_path.iterdir()] == ["club.backup"]


def test_a_copy_from_before_an_upgrade_is_kept_for_thirty_days(home, monkeypatch):
    kept = ["ladder-before-20260219-120000.sqlite3", "ladder-before-party.sqlite3"]
    old = "ladder-before-20260217-120000.sqlite3"
    for name in (*kept, old, f"{old}-wal"):
        (home.parent / name).touch()
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", str(home.parent / "ladder.sqlite3"))
        daily_backups.tidy()
    assert sorted(file.name for file in home.parent.glob("ladder*")) == kept
