import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from ladder.config import env_file
from ladder.models import Match
from ladder.operations import first_admin
from ratings.rules import SETTINGS, Rules
from tests.club import command, play, words
from tests.ladder.operations.test_backups import RELEASES, contents, empty_the_club


def upload(file, **fields):
    return {"restore": "", "backup": SimpleUploadedFile("x", file.read_bytes()), **fields}


@pytest.fixture
def closed(settings, tmp_path):
    """The backup of a club with a passcode, on a new site that has none."""
    play("Ada", "Bo")
    settings.CLUB_PASSCODE = "hush"
    command("backup", tmp_path / "closed.backup")
    empty_the_club()
    settings.CLUB_PASSCODE = ""
    return tmp_path / "closed.backup"


def test_a_club_that_had_a_passcode_is_restored_once_there_is_one(closed, settings, client):
    with pytest.raises(CommandError, match=r"Set CLUB_PASSCODE.*--without-passcode"):
        command("restore", closed)
    assert not any(contents())
    settings.CLUB_PASSCODE = "another"
    assert command("restore", closed).startswith("Restored 1 results")
    assert "Ada" not in client.get("/", follow=True).text


def test_the_command_opens_the_club_when_told_to(closed, client):
    command("restore", closed, "--without-passcode")
    assert "Ada" in client.get("/").text


def test_the_first_admin_link_opens_the_club_only_with_a_tick(closed, client):
    link = first_admin.path()
    assert "Nothing was restored. The club had a passcode" in words(
        client.post(link, upload(closed))
    )
    assert not any(contents())
    client.post(link, upload(closed, without_passcode="on"))
    assert Match.objects.count() == 1


def test_a_backup_that_needs_migrating_stays_closed_too(tmp_path):
    old = gzip.decompress((RELEASES / "0.2.0.backup").read_bytes())
    file = tmp_path / "old.backup"
    file.write_bytes(gzip.compress(old.replace(b"{", b'{"had_passcode":true,', 1)))
    with pytest.raises(CommandError, match="had a passcode"):
        command("restore", file)


@pytest.mark.parametrize("passcode", ["", "hush"])
def test_a_backup_too_old_to_say_warns_if_the_site_is_open(settings, passcode):
    settings.CLUB_PASSCODE = passcode
    said = command("restore", RELEASES / "0.1.0.backup")
    assert ("every name and result is public" in said) == (not passcode)


def test_the_settings_that_differ_can_be_pasted_into_the_file(settings, tmp_path):
    play("Ada", "Bo")
    here = settings.CLUB_NAME, settings.GAMES, settings.RULES
    rules = Rules.of(**{one.variable: one.read(one.example) for one in SETTINGS})
    settings.CLUB_NAME, settings.GAMES, settings.RULES = "Pub # Club", "Go, Blitz:chess", rules
    command("backup", file := tmp_path / "club.backup")
    empty_the_club()
    settings.CLUB_NAME, settings.GAMES, settings.RULES = here
    (tmp_path / "ladder.env").write_text(command("restore", file).partition("variables:")[2])
    pasted = env_file.read(tmp_path)
    assert (pasted["CLUB_NAME"], pasted["GAMES"]) == ("Pub # Club", "Go, Blitz:chess")
    assert Rules.of(**{one.variable: one.read(pasted[one.variable]) for one in SETTINGS}) == rules
    assert env_file.names_with_notes(tmp_path) == []
