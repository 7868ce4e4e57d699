"""Whatever a user types stays text, on every page and in every message."""

import re
from collections import defaultdict, deque
from contextlib import contextmanager
from copy import deepcopy
from html import unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils.text import slugify

from ladder.models import Match, Player
from ladder.trail.models import Edit
from tests.club import buttons, bye, edit_player, filled, play, player, press, round_robin, words
from tests.environment import fix
from tests.ladder.admin.using import act, change, delete, record
from tests.ladder.events.running import new_event, on_page
from tests.ladder.importing import stepping
from tests.ladder.reporting.playing import club_link, join, own_link, phone_of, report, respond


def marked_up(text, kind):
    return f"""{text} <zz-{kind}>"zz!'zz!"""


CAST = ADA, BO, CY, DI, EVE = [marked_up(name, "name") for name in ("Ada", "Bo", "Cy", "Di", "Eve")]
GAME, OTHER_GAME = marked_up("Chess", "game"), marked_up("Darts", "game")
CUP, SHIELD = marked_up("Cup", "event"), marked_up("Shield", "event")
DETAILS = {
    "score": marked_up("2-1", "score"),
    "variant": marked_up("Blitz", "variant"),
    "notes": marked_up("Close", "note"),
}
# A tag or a quotation mark that got through, or one that was escaped twice.
NOT_TEXT = re.compile(r""".{0,80}(<zz|["']zz!|&amp;lt;zz).{0,40}""")
AS_TEXT = re.compile(r"&lt;zz-(\w+)&gt;")
LINK = re.compile(r'(?:<a\s[^>]*?href|hx-get)="([/?][^"#]*)')
HTMX = {"HX-Request": "true"}


def is_html(response):
    return "text/html" in response.get("Content-Type", "")


@pytest.fixture
def seen(monkeypatch):
    """Checks each page that any client gets, and keeps the kinds of text seen, by its view."""
    kinds, request = defaultdict(set), Client.request

    def checked(client, **environ):
        response = request(client, **environ)
        if is_html(response):
            if not_text := NOT_TEXT.search(response.text):
                pytest.fail(f"{response.wsgi_request.get_full_path()}: {not_text[0]}")
            if view := response.wsgi_request.resolver_match:
                kinds[view.view_name].update(AS_TEXT.findall(response.text))
        return response

    monkeypatch.setattr(Client, "request", checked)
    return kinds


@pytest.fixture
def phone(seen, boss, settings):
    """Ada's phone, in a club that has everything that a page can show."""
    fix(settings, CHALLENGE_REACH="3")
    fix(settings, SEASON_STARTS="09-01")
    edit_player(BO, public_name=marked_up("Junior", "public"))
    round_robin(CAST[:4], on="2025-06-10", game=GAME, white="a", **DETAILS)
    round_robin(CAST[:3], on="2026-03-10", game=GAME, event=CUP, round=1, **DETAILS)
    bye(DI, game=GAME, event=CUP, round=1)
    play(f"{ADA} & {BO}", f"{CY} & {DI}", game=OTHER_GAME)
    play(ADA, BO, ranked=False, game=GAME)
    change(boss, play(ADA, CY, game=GAME), **DETAILS)
    delete(boss, play(ADA, DI, game=GAME, **DETAILS))
    ada, bo = phone_of(ADA), phone_of(BO)
    report(ada, "won", BO, game=GAME, day="2026-03-15", score=DETAILS["score"])
    respond(bo, Match.objects.latest("id"), "dispute", claim="0")
    report(bo, "won", ADA, game=GAME, day="2026-03-19")
    new_event(boss, *CAST, name=SHIELD, game=GAME)
    page = press(boss, attend(boss, CAST), "Pair round 1")
    page = press(boss, page, "Postpone")
    page = press(boss, page, "Walkover to")
    page = press(boss, press(boss, page, "Pair round 2"), "Walkover to")
    assert all(text in words(page) for text in ("Bye for", "Play it now", "Postpone", "Undo"))
    seen.clear()
    return ada


def attend(boss, names, **more):
    form = filled(boss.get("/tonight/"))
    sent = {"was_here": form["was_here"]}
    here = [player(name).pk for name in names]
    return boss.post("/tonight/", sent | {"here": here} | more, follow=True)


def routes(patterns, start="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{start}{pattern.pattern}")
        elif "(?P" not in str(pattern.pattern):
            yield f"{start}{pattern.pattern}"


def addresses():
    """Each route, with ids for one that takes them, so that a page needs no link to be found."""
    ids = {rows.objects.earliest("id").pk for rows in (Player, Match, Edit, User)}
    for route in routes(get_resolver().url_patterns):
        yield from sorted({re.sub("<.*?>", str(row_id), route) for row_id in ids})


def walk(client, starts, wanted):
    """Follow links, and yield one page for each route with each of its parameters."""
    waiting, tried, found = deque(starts), set(), set()
    while waiting:
        address = waiting.popleft()
        parts = urlsplit(address)
        route = resolve(parts.path).route
        features = {(route, name) for name in ("", *dict(parse_qsl(parts.query)))}
        if address in tried or features <= found or not wanted(address):
            continue
        tried.add(address)
        page = client.get(address)
        if page.status_code == 200:
            found |= features
            if is_html(page):
                waiting.extend(urljoin(address, unescape(link)) for link in LINK.findall(page.text))
                yield page


def is_public(address):
    return not address.startswith("/admin/")


def is_for_organisers(address):
    return address.startswith(("/admin/", "/tonight/"))


@contextmanager
def taken_back(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def press_each_button(client, page, pressed):
    """Press each kind of button once, and those on any question that it leads to."""
    for button in buttons(page):
        # Buttons that differ only in their players or numbers are of one kind.
        target = urlsplit(button["form"]["action"] or "").path or page.wsgi_request.path
        kind = (
            resolve(target).route,
            button.get("name"),
            re.sub(r"\w+ <zz\S+|\d", "", button["words"]),
        )
        if kind not in pressed and "csrfmiddlewaretoken" in button["form"]["html"]:
            pressed.add(kind)
            with taken_back(client):
                reply = press(client, page, button)
                if not reply.redirect_chain and is_html(reply):
                    press_each_button(client, reply, pressed)


def text_of(page):
    return unescape(words(page))


def assert_seen(seen, wanted):
    for view, kinds in wanted.items():
        assert seen[view] >= set(kinds.split()), view


def test_public_pages_their_fragments_and_me(seen, phone):
    pressed = set()
    for page in walk(phone, addresses(), is_public):
        phone.get(page.wsgi_request.get_full_path(), headers=HTMX)
        press_each_button(phone, page, pressed)
    # No link leads to these.
    for shown in ("board=challenge", "board=most-wins", f"event={slugify(CUP)}"):
        assert all(ADA in text_of(Client().get(f"{path}?{shown}")) for path in ("/tv/", "/embed/"))
    for link in (club_link(), own_link(CY)):
        assert CY in text_of(Client().get(link))
    assert_seen(
        seen,
        {
            "standings": "name public game",
            "player": "name public game",
            "history": "name public game event score",
            "result": "name public game event score variant",
            "event": "name public game event",
            "head-to-head": "name public",
            "compare": "name public",
            "wall": "name public game",
            "embed": "name public event",
            "tonight": "name public game event",
            "me": "name public game event score",
        },
    )


def test_the_admin_and_club_night(seen, phone, boss):
    pressed = set()
    for page in walk(boss, addresses(), is_for_organisers):
        press_each_button(boss, page, pressed)
    # Each kind of edit is put into other words.
    for edit_id in dict(Edit.objects.order_by("id").values_list("action", "id")).values():
        assert boss.get(f"/admin/trail/edit/{edit_id}/change/").status_code == 200
    assert_seen(
        seen,
        {
            "tonight": "name game event",
            "admin:index": "name game event score",
            "admin:ladder_match_changelist": "name game event score",
            "admin:ladder_match_change": "name game event score variant note",
            "admin:ladder_player_changelist": "name public",
            "admin:trail_edit_change": "name game score variant note",
            "admin:trail_deletedresult_changelist": "name game",
            "admin:events": "game event",
            "admin:event": "name game event",
            "admin:new_event": "name game",
        },
    )


def test_questions_and_messages_about_what_was_typed(phone, boss):
    def says(page, *texts):
        assert [text for text in texts if text not in text_of(page)] == []

    def send(address, **fields):
        return boss.post(address, fields, follow=True)

    same_game, near_miss = "Is this the same game?", marked_up("Adda", "name")
    says(report(phone, "lost", BO, game=GAME, day="2026-03-18"), same_game, ADA)
    says(record(boss, ADA, BO, game=GAME, day="2026-03-15"), same_game, DETAILS["score"])
    says(record(boss, DI, CY, game=OTHER_GAME, **DETAILS), f"{DI} beat {CY}")
    says(join(Client(), club_link(), name=CY), f"Are you {CY}?")
    says(change(boss, player(CY), name=DI), f"There is already a player called {DI}")
    says(change(boss, player(CY)), f"{CY} ” was changed")
    says(new_event(boss, *CAST, name=CUP, game=GAME), f"There is an event called {CUP}")
    says(attend(boss, []), "Still on a board with no result: ", "<zz-name>")
    says(attend(boss, CAST, guest=near_miss), near_miss)
    says(send("/admin/games/", game=GAME, name=OTHER_GAME), f"a game called {OTHER_GAME}")
    says(on_page(boss, CUP, name=SHIELD), f"called {SHIELD}")
    sheet = (
        f"date,winner,loser,game\n2026-03-01,{near_miss},{BO},{GAME}\n2026-03-02,{CY},{CY},{GAME}"
    )
    for text in (sheet, f"name\n{near_miss}\n{CY}"):
        says(page := stepping.send(boss, text), "Columns", CY)
        says(page := stepping.press(boss, page), "Questions", near_miss)
        says(stepping.answer(boss, page, {"name": "rename"}), "What will change", near_miss)
    for action, text in {"move": GAME, "put_in_event": CUP, "delete_selected": ADA}.items():
        says(act(boss, action, Match.objects.filter(event=CUP)), "Cancel", text)
    says(act(boss, "anonymise", [player(EVE)]), f"Anonymise {EVE}")
    pair = [player(near_miss), player(ADA)]
    says(act(boss, "merge", pair), f"Keep {ADA}")
    says(act(boss, "merge", pair, keep=pair[1].pk), f"{near_miss} is now {ADA}")
    says(on_page(boss, CUP, name=f"{CUP} 2"), f"{CUP} 2")
    says(send("/admin/games/", game=OTHER_GAME, name=f"{GAME} 2"), f"{GAME} 2")
