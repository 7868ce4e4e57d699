from datetime import timedelta

import pytest

from ladder.operations import daily_backups
from tests.club import NOW, play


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
