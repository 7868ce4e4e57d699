"""The real commands, as a volunteer or a host runs them."""

import json
import os
import shlex
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.site import MANAGE, ROOT, Server, Visitor, free_port, run

LINK = r"/setup/\w+/"
SETTINGS = {"SECRET_KEY": "B0jrphAPOY7pg92AN0c9MN4yecczLMdwnx4OkA1KFUk=", "TIME_ZONE": "Asia/Tokyo"}
HOSTS = [
    {"DYNO": "web.1"},
    {"RENDER": "true", "RENDER_EXTERNAL_HOSTNAME": "club.onrender.com"},
    {"RAILWAY_ENVIRONMENT_ID": "1", "RAILWAY_PUBLIC_DOMAIN": "club.up.railway.app"},
    {"FLY_APP_NAME": "club"},
]
NEWCOMERS = {"new_game": "Chess", "winner_name": "Ada", "loser_name": "Bo", "add": ["Ada", "Bo"]}


def top_rating(visitor):
    return json.loads(visitor.get("/?format=json").body)["unranked"][0]["rating"]


def test_with_no_settings_it_serves_and_the_first_admin_link_works_once(tmp_path):
    with Server(LADDER_DATA_DIR=tmp_path) as server:
        link, boss = server.wait_for(LINK), Visitor(server.port)
        boss.create_admin(link)
        assert boss.post("/admin/record/", **NEWCOMERS).status == 302
        assert Visitor(server.port).get(link).status == 404
        assert boss.get("/static/theme.css").status == 200
        assert Visitor(server.port, Host="other.example").get("/").status == 400
        assert 'content="http://' in Visitor(server.port, X_Forwarded_Proto="https").get("/").text
    with Server(LADDER_DATA_DIR=tmp_path, PORT=server.port) as again:
        again.wait_for()
        assert boss.get("/admin/").status == 200
        assert top_rating(boss) == 1216
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_change_on_one_instance_holds_on_another_and_a_start_prints_a_reset_link(site):
    with Server(**site) as one:
        boss = Visitor(one.port)
        boss.create_admin(one.wait_for(LINK))
        boss.post("/admin/record/", **NEWCOMERS)
        with Server(**site, RESET_PASSWORD_FOR="boss") as other:
            link, visitor = other.wait_for(r"/reset/\w+/"), Visitor(other.port)
            assert top_rating(visitor) == 1216
            boss.post("/admin/settings/preview/?ELO_K=64", replaced="['']")
            assert top_rating(visitor) == 1232
            assert run("configure", "CLUB_PASSCODE=hush", **site).returncode == 0
            assert [guest.get("/").status for guest in (visitor, Visitor(one.port))] == [302, 302]
            assert "A new password for boss" in visitor.get(link).text


def test_the_procfile_boots_three_at_once_on_postgresql(postgresql_url):
    line = (ROOT / "Procfile").read_text().removeprefix("web: ").strip()
    assert f'startCommand: "{line}"' in (ROOT / "render.yaml").read_text()
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    host = SETTINGS | {"DYNO": "web.1", "DATABASE_URL": postgresql_url, "PATH": path}
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(shlex.split(line), ROOT, **host)) for _ in range(3)]
        links = [server.wait_for(LINK) for server in servers]
        name = "club.herokuapp.com"
        boss = Visitor(
            servers[1].port, Host=name, Origin=f"https://{name}", X_Forwarded_Proto="https"
        )
        boss.create_admin(links[0])
        assert boss.cookies["sessionid"]["secure"]
        assert boss.post("/admin/record/", **NEWCOMERS).status == 302
        boss.port = servers[2].port
        assert top_rating(boss) == 1216
        assert boss.get(links[2]).status == 404
        assert boss.get("/static/admin/css/base.css").status == 200
        assert Visitor(boss.port, Host=name).get("/").headers["Location"] == f"https://{name}/"
        assert Visitor(boss.port, Host="10.1.2.3:80").get("/healthz").status == 200


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: next(iter(host)))
def test_a_host_names_all_that_is_missing_and_then_passes_the_deploy_check(host, tmp_path):
    refused = run("serve", LADDER_DATA_DIR=tmp_path, **host)
    assert refused.returncode == 1
    assert all(name in refused.stderr for name in ("DATABASE_URL", "SECRET_KEY"))
    checked = run(
        "check", "--deploy", "--fail-level=WARNING", LADDER_VOLUME=tmp_path, **host, **SETTINGS
    )
    assert checked.returncode == 0, checked.stderr


def test_a_database_beside_the_volume_is_refused(tmp_path):
    (tmp_path / "volume").mkdir()
    variables = {"LADDER_VOLUME": tmp_path / "volume", "LADDER_DATA_DIR": tmp_path}
    assert "DATABASE_URL" in run("check", **HOSTS[0], **SETTINGS, **variables).stderr


def test_collectstatic_needs_no_settings(tmp_path):
    assert run("collectstatic", "--noinput", cwd=tmp_path, DYNO="build").returncode == 0
    assert (tmp_path / "staticfiles/theme.css").exists()


def test_loading_the_site_writes_no_file_and_leaves_the_nostr_library_alone(tmp_path):
    script = "import sys, ladder.wsgi, ladder.urls; print('nostr_sdk' in sys.modules)"
    loaded = run("-c", script, program=[sys.executable], LADDER_DATA_DIR=tmp_path / "club")
    assert loaded.stdout == "False\n"
    assert not list(tmp_path.iterdir())


def test_another_server_cannot_start_on_a_disk_that_is_wiped(tmp_path):
    host = {"LADDER_DATA_DIR": tmp_path, **HOSTS[0], **SETTINGS}
    assert "DATABASE_URL" in run("-m", "ladder.wsgi", program=[sys.executable], **host).stderr


@pytest.mark.parametrize(
    "bad",
    [
        "ELO_K=nan",
        "DECAY_RATE=2",
        "GATE_OPPONENTS=2.5",
        "TIME_ZONE=Mars/Base",
        "RATING_SYSTEM=best",
        "DATABASE_URL=mysql://u:hush@db/x",
        "DATABASE_URL=postgres://u:hush@db",
        "DATABASE_URL=sqlite:///",
        "DATABASE_URL=sqlite:////no/such/folder/club.sqlite3",
        "NOSTR_SECRET_KEY=hush",
        "CHAT_URLS=https://chat.example/hush",
        "SITE_URL=club.example",
        "SEASON_STARTS=02-29",
        "BREAKS=07-01",
        "BREAKS=31-07..31-08",
        "CHALLENGE_REACH=squash",
        "RATING_SYSTEM=elo,go:best",
        "FOOTER_LINKS=Legal:javascript:x",
        "FOOTER_LINKS=Legal=https://a.example,Privacy=b.example",
        "LANGUAGE=xx",
        "ALLOWED_HOSTS=https://club.example",
    ],
)
def test_a_bad_value_stops_start_up_by_name_and_no_secret_is_repeated(bad, tmp_path):
    name, value = bad.split("=", 1)
    refused = run("check", LADDER_DATA_DIR=tmp_path, **{name: value})
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert name in refused.stderr
    assert "hush" not in refused.stderr


def test_serve_copies_a_sqlite_database_before_it_migrates_it(tmp_path):
    run(
        "import_results",
        ROOT / "tests/ladder/importing/samples/singles.csv",
        LADDER_DATA_DIR=tmp_path,
    )
    assert run("migrate", "admin", "zero", LADDER_DATA_DIR=tmp_path).returncode == 0
    assert not list(tmp_path.glob("*before*"))
    with Server(LADDER_DATA_DIR=tmp_path) as server:
        server.wait_for(LINK)
    (copy,) = tmp_path.glob("*before*.sqlite3")
    with closing(sqlite3.connect(copy)) as kept:
        assert kept.execute("SELECT count(*) FROM ladder_match").fetchone() == (12,)
        assert not kept.execute("SELECT * FROM django_migrations WHERE app = 'admin'").fetchall()


def test_the_demo_serves_its_own_club_and_leaves_the_real_one_alone(tmp_path):
    port = free_port()
    with Server((*MANAGE, "demo", "--port", str(port)), LADDER_DATA_DIR=tmp_path) as server:
        server.wait_for()
        page = Visitor(port).get("/").text
        assert "has held the top" in Visitor(port).get("/challenge/").text
        assert "Closest rivalry" in Visitor(port).get("/season/review/").text
    assert all(
        word in page
        for word in ("Doubles", "Chess", "One ranked game restores it", "Not ranked yet")
    )
    assert not list(tmp_path.iterdir())


def test_a_backup_crosses_from_sqlite_to_postgresql_and_back(tmp_path, postgresql_url):
    source = ROOT / "tests/ladder/releases/format-1.backup"
    exports = set()
    for step, url in enumerate(("", postgresql_url, "")):
        club = {"LADDER_DATA_DIR": tmp_path / str(step), "DATABASE_URL": url, "TIME_ZONE": "UTC"}
        assert run("restore", source, **club).returncode == 0
        source = tmp_path / f"{step}.backup"
        assert run("backup", source, **club).returncode == 0
        exports.add(run("export_results", **club).stdout)
    (export,) = exports
    assert export.count("\n") > 10
