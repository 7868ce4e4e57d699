import gzip

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from ladder.config import env_file
from ladder.models import Match, Player
from ladder.operations import first_admin
from ladder.trail.models import Edit
from ratings.rules import SETTINGS, Rules
from tests.club import command, play, words
from tests.conftest import signed_in
from tests.factories import AdminFactory
from tests.ladder.admin.using import record, undo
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


@pytest.fixture
def with_accounts(tmp_path):
    record(signed_in(AdminFactory(username="founder")), "Ada", "Bo")
    command("backup", tmp_path / "club.backup")
    empty_the_club()
    return tmp_path / "club.backup"


@pytest.mark.parametrize("name", ["newcomer", "founder"])
def test_an_admin_restores_and_keeps_their_password_and_login(with_accounts, name):
    account = AdminFactory(username=name)
    account.set_password("the new one")
    account.save()
    admin = signed_in(account)
    assert "Restore a backup" in words(admin.get("/admin/"))
    home = words(admin.post("/admin/restore/", upload(with_accounts), follow=True))
    assert "Restored. Results: 1. Players: 2." in home
    assert f"Log out {name}" in home
    assert "Restore a backup" not in home
    assert set(User.objects.values_list("username", flat=True)) == {"founder", name}
    assert User.objects.get(username=name).check_password("the new one")
    assert Edit.objects.latest("id").author.username == "founder"


def test_no_login_passes_to_the_backups_account_of_the_same_id(tmp_path):
    founder = AdminFactory(username="founder")
    command("backup", file := tmp_path / "club.backup")
    empty_the_club()
    bystander = signed_in(AdminFactory(username="bystander", id=founder.pk))
    signed_in(AdminFactory(username="boss", id=founder.pk + 1)).post(
        "/admin/restore/", upload(file)
    )
    assert User.objects.get(pk=founder.pk).username == "founder"
    assert bystander.get("/admin/").status_code == 302


def test_a_backup_with_no_account_leaves_the_sites_own(closed, boss, scorekeeper):
    assert "had a passcode" in words(boss.post("/admin/restore/", upload(closed)))
    home = boss.post("/admin/restore/", upload(closed, without_passcode="on"), follow=True)
    assert "Log out boss" in words(home)
    assert User.objects.get(username="keeper").has_perm("ladder.add_match")
    assert Match.objects.count() == 1


def test_an_older_backup_replaces_the_edits_of_a_site_that_was_tried_out(boss):
    record(boss, "Ada", "Bo")
    undo(boss)
    Player.objects.all().delete()
    assert "are discarded" in words(boss.get("/admin/restore/"))
    home = boss.post("/admin/restore/", upload(RELEASES / "0.1.0.backup"), follow=True)
    assert "Restored. Results: 19. Players: 9." in words(home)


def test_a_failed_restore_leaves_the_accounts_and_the_login(with_accounts, boss):
    rows = contents()
    cut = gzip.decompress(with_accounts.read_bytes()).split(b'{"table":"edits"')[0]
    with_accounts.write_bytes(gzip.compress(cut))
    assert "Nothing was restored" in words(boss.post("/admin/restore/", upload(with_accounts)))
    assert (contents(), boss.get("/admin/").status_code) == (rows, 200)


def test_only_a_superuser_restores_and_never_over_players(with_accounts, boss, scorekeeper):
    assert scorekeeper.post("/admin/restore/", upload(with_accounts)).status_code == 403
    play("Cy", "Di")
    rows = contents()
    assert "This site has players" in words(boss.post("/admin/restore/", upload(with_accounts)))
    assert contents() == rows
