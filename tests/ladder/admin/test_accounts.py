import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import User

from tests.club import filled, round_robin, words
from tests.factories import AdminFactory
from tests.ladder.admin.using import record
from tests.site import PASSWORD

USERS = "/admin/auth/user/"


def page_of(name, verb="change"):
    return f"{USERS}{User.objects.get(username=name).pk}/{verb}/"


def edit(client, name, **fields):
    return client.post(page_of(name), filled(client.get(page_of(name))) | fields, follow=True)


def test_an_account_has_a_role_and_none_of_djangos_machinery(boss, scorekeeper):
    assert re.search("boss Admin .* keeper Scorekeeper", words(boss.get(USERS)))
    page = words(boss.get(page_of("keeper"))).lower()
    assert not [word for word in ("group", "permissions", "hash", "superuser") if word in page]
    assert boss.get("/admin/auth/group/").status_code == 404
    edit(boss, "keeper", role="Admin")
    assert scorekeeper.get("/admin/backup/").status_code == 200
    edit(boss, "keeper", role="Scorekeeper")
    assert [scorekeeper.get(f"/admin/{one}/").status_code for one in ("backup", "record")] == [
        403,
        200,
    ]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda client: edit(client, "boss", role="Scorekeeper"),
        lambda client: edit(client, "boss", is_active=""),
        lambda client: client.post(page_of("boss", "delete"), {"post": "yes"}, follow=True),
    ],
)
def test_the_last_admin_cannot_be_removed_but_one_of_two_can(boss, attempt):
    admins = User.objects.filter(is_superuser=True, is_active=True)
    AdminFactory(username="away", is_active=False)
    assert "needs an admin who can log in" in words(attempt(boss))
    assert admins.get().username == "boss"
    User.objects.update(is_active=True)
    attempt(boss)
    assert admins.get().username == "away"


def test_an_admin_who_steps_down_lands_on_a_page_they_can_open(boss, deputy):
    assert edit(boss, "boss", role="Scorekeeper").status_code == 200


def test_a_password_can_be_set_but_not_turned_off(boss):
    page = page_of("boss", "password")
    boss.post(page, {"usable_password": "false", "unset-password": "1"})
    assert User.objects.get().check_password(PASSWORD)
    boss.post(page, dict.fromkeys(("password1", "password2"), "another horse 7"))
    assert User.objects.get().check_password("another horse 7")


def test_a_second_tap_on_a_new_account_reports_the_success(boss):
    form = {"username": "eve", "password1": PASSWORD, "password2": PASSWORD, "role": "Admin"}
    boss.post(f"{USERS}add/", form)
    assert "was added successfully" in words(boss.post(f"{USERS}add/", form, follow=True))


def test_the_same_account_with_another_role_is_no_second_tap(boss):
    form = {"username": "tom", "password1": PASSWORD, "password2": PASSWORD, "role": "Admin"}
    boss.post(f"{USERS}add/", form, follow=True)
    refused = words(boss.post(f"{USERS}add/", form | {"role": "Scorekeeper"}, follow=True))
    assert "already exists" in refused
    assert "added" not in refused


def test_a_form_that_is_sent_again_after_another_change_is_saved_again(boss, scorekeeper):
    for role in ("Admin", "Scorekeeper", "Admin"):
        boss.post(page_of("keeper"), {"username": "keeper", "is_active": "on", "role": role})
    assert User.objects.get(username="keeper").is_superuser


def test_a_scorekeeper_is_shown_no_link_that_they_cannot_open(scorekeeper):
    round_robin()
    record(scorekeeper, "Ada", "Bo")
    waiting, seen = ["/admin/", "/results/1/", "/players/ada/"], set()
    while waiting:
        path = waiting.pop()
        page = scorekeeper.get(path, follow=True)
        assert page.status_code != 403, path
        links = {
            urljoin(path, unescape(one)) for one in re.findall('<a [^>]*href="(.*?)"', page.text)
        }
        links = {
            one.partition("#")[0] for one in links if one.startswith("/admin/") and "o=" not in one
        }
        waiting += links - seen
        seen |= links
    assert any(one.endswith("/change/") for one in seen)


def test_a_site_with_no_admin_says_where_the_link_is(client):
    for path in ("/", "/admin/login/"):
        assert "no admin yet" in words(path)
    AdminFactory(username="boss")
    assert "no admin yet" not in words("/") + words("/admin/login/")
