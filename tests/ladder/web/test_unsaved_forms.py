"""A full disk, met at the last moment."""

import sqlite3

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from ladder.models import Match
from tests.club import filled, play, words
from tests.ladder.admin.using import address


def disk_full(execute, sql, parameters, many, context):
    if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
        return execute(sql, parameters, many, context)
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError from cause


def test_a_correction_that_meets_a_full_disk_is_kept_and_can_be_sent_again(boss):
    page = address(play("Ada", "Bo"))
    form = filled(boss.get(page)) | {"notes": 'A "long"\nstory'}
    with connection.execute_wrapper(disk_full):
        refused = boss.post(page, form)
    assert refused.status_code == 503
    assert "Nothing was saved The server’s disk is full" in words(refused)
    boss.post(page, filled(refused))
    assert Match.objects.get().notes == 'A "long"\nstory'


@pytest.mark.parametrize(
    ("page", "form", "asked"),
    [
        ("/admin/login/", {"username": "boss", "password": "hush"}, "password"),
        (
            "/admin/import/",
            {"file": SimpleUploadedFile("a.csv", b"date,winner,loser,game\n2025-01-01,Ada,Bo,Go")},
            "file",
        ),
    ],
)
def test_a_password_or_file_is_asked_for_again(boss, page, form, asked):
    def failing(execute, sql, *rest):
        # A preview writes nothing, so there it is a read that fails.
        return disk_full(execute, "INSERT" if "ladder_player" in sql else sql, *rest)

    with connection.execute_wrapper(failing):
        refused = boss.post(page, form)
    assert f"the {asked} again" in words(refused)
    assert "hush" not in refused.text
