"""A box league, through its pages."""

from datetime import date, timedelta

import pytest
from django.test import Client

from ladder import clock
from ladder.club import events
from ladder.club.event_list import Events
from ladder.models import Match, Player
from ladder.recording import anonymising, players
from ladder.trail.models import Edit
from tests.club import (
    board,
    buttons,
    command,
    edit_player,
    filled,
    play,
    player,
    press,
    words,
)
from tests.environment import fix
from tests.ladder.admin.using import undo
from tests.ladder.events.running import new_event
from tests.ladder.reporting.playing import phone_of, report, respond

EIGHT = ("Ann", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
MARCH, APRIL = "Boxes, Mar 2026", "Boxes, Apr 2026"
DAYS = {"starts_on": "2026-03-01", "ends_on": "2026-03-31"}

pytestmark = pytest.mark.usefixtures("today")


def draft(client, *names, game="Squash", **more):
    sent = {"name": "Boxes", "game": game, "kind": "boxes", "box_size": 4} | DAYS | more
    return new_event(client, *(names or EIGHT), **sent)


def start(client, *names, **more):
    return press(client, draft(client, *names, **more), "Publish")


def admin_page(client, slug="boxes"):
    return client.get(f"/admin/events/{slug}/", follow=True)


def send(client, page, **sent):
    event = {"event": filled(page)["event"][0]}
    return client.post(page.wsgi_request.path, event | sent, follow=True)


def move(client, page, name, to):
    return send(client, page, move=player(name).pk, to=to, boxes=filled(page)["boxes"][0])


def match(a, b, score, event=MARCH, **more):
    return play(a, b, game="Squash", event=event, score=score, **more)


def play_the_example():
    match("Ann", "Di", "", walkover=True)
    for line in ("Ann Bo 3-2", "Bo Cy 3-0", "Bo Di 3-1", "Cy Ann 3-1", "Eli Fay 3-1"):
        match(*line.split())
    match("Fay", "Gus", "11-5 11-7 11-9")
    return match("Hal", "Eli", "3-1")


def table(slug="boxes-mar-2026"):
    found = {}
    for row in board(f"/events/{slug}/")["rows"]:
        found.setdefault(row["box"], []).append(f"{row['player']} {row['points']:g} {row['moves']}")
    return [", ".join(map(str.strip, box)) for box in found.values()]


def drawn(event=None):
    names = dict(Player.objects.values_list("id", "name"))
    return [" ".join(names[one] for one in box) for box in (event or events.drafts()[-1]).boxes]


def tap_score(phone, opponent, label, page=None):
    page = page or phone.get("/me/")
    own = f'name="opponent" value="{player(opponent).pk}"'
    return press(
        phone, page, next(one for one in buttons(page, label) if own in one["form"]["html"])
    )


def test_a_draft_is_in_the_admin_alone_until_it_is_published(boss):
    play("Hal", "Ann", game="Squash")
    page = draft(boss)
    assert drawn() == ["Hal Bo Cy Di", "Eli Fay Gus Ann"]
    assert Client().get("/events/").status_code == 404
    assert MARCH not in words("/") + words(phone_of("Ann").get("/me/"))
    assert f"{MARCH} Squash · Draft" in words(boss.get("/admin/events/"))

    for _again in range(2):
        press(boss, page, "Publish")
    assert [event.name for event in Events().running()] == [MARCH]
    assert "Matches played: 0 of 12" in words("/events/boxes-mar-2026/")


def test_the_worked_example_and_its_next_cycle(boss):
    start(boss)
    play_the_example()
    assert table() == ["Bo 13, Ann 12, Cy 6, Di 2 down", "Eli 7 up, Fay 7, Hal 5, Gus 1"]
    edit_player("Gus", away_until=date(2026, 4, 9))

    page = press(boss, admin_page(boss), "Next cycle")
    assert drawn() == ["Bo Ann Cy Eli", "Di Fay Hal Gus"]
    assert "1 Apr – 30 Apr 2026" in words(page)
    assert "Eli Came up" in words(page)
    assert "Gus Away until 9 Apr" in words(page)

    page = move(boss, move(boss, page, "Cy", "2"), "Hal", "out")
    send(boss, page, join="", **{"join-player": player("Ivy").pk, "join-box": 2})
    page = press(boss, admin_page(boss), "Next cycle")
    assert drawn() == ["Bo Ann Eli", "Cy Di Fay Gus Ivy"]

    press(boss, page, "Publish")
    assert [event.name for event in Events().running()] == [APRIL]
    assert Client().get("/events/boxes/")["Location"] == "/events/boxes-apr-2026/"
    assert MARCH not in words("/events/")
    assert f"{MARCH} Mar 2026 Box 2 No. 1 of 4" in words("/players/eli/")
    assert f"{MARCH} 20 Mar 2026 Bo" in words("/champions/")
    assert "Box 1 No. 3 of 3" in words("/players/eli/")
    assert "Ann Played nothing" in words(press(boss, admin_page(boss), "Next cycle"))


def test_a_player_reports_with_one_score_button_and_the_opponent_only_confirms(boss):
    start(boss)
    ann, bo = phone_of("Ann"), phone_of("Bo")
    bos_page = bo.get("/me/")
    tap_score(ann, "Bo", "Bo won 3–1")
    tap_score(ann, "Cy", "I led 2–1")
    tap_score(ann, "Di", "Level 2–2")
    assert table()[0] == "Ann 10, Bo 5, Di 3, Cy 2"
    assert "My matches to play" not in words(ann.get("/me/"))
    assert set(Match.objects.values_list("event", "round")) == {(MARCH, None)}

    asked = press(bo, bos_page, "I won 3–1")
    press(bo, asked, "The same game")
    assert (Match.objects.count(), table()[0]) == (3, "Ann 10, Bo 5, Di 3, Cy 2")


def test_a_late_result_corrects_the_old_table_and_says_who_would_have_moved(boss, time_machine):
    start(boss)
    play_the_example()
    time_machine.move_to(clock.at(date(2026, 4, 2)))
    press(boss, press(boss, admin_page(boss), "Next cycle"), "Publish")

    fay = phone_of("Fay")
    asked = report(fay, "won", "Hal", day="2026-03-30", score="3-0")
    assert "Check the tick" in words(asked)
    fay.post("/me/", filled(asked) | {"opponent": player("Hal").pk, "outcome": "1"})
    assert table()[1] == "Fay 12 up, Eli 7, Hal 6, Gus 1"
    for page in ("/events/boxes-mar-2026/", admin_page(boss, "boxes-mar-2026")):
        assert "Fay would go up. Eli would stay." in words(page)
    assert drawn(Events().running()[0]) == ["Bo Ann Cy Eli", "Di Fay Hal Gus"]


def test_an_organiser_enters_a_late_result_from_the_grid(boss, time_machine):
    start(boss)
    time_machine.move_to(clock.at(date(2026, 4, 2)))
    press(boss, admin_page(boss), "Finish it")
    link = f"/admin/events/boxes-mar-2026/?fixture=0%20{player('Ann').pk}%20{player('Bo').pk}"
    assert link in boss.get("/events/boxes-mar-2026/").text
    assert link not in Client().get("/events/boxes-mar-2026/").text
    press(boss, boss.get(link), "Bo won 3–2")
    assert table()[0] == "Bo 5, Ann 3, Cy 0, Di 0"
    assert Match.objects.get().played_on == date(2026, 3, 31)


@pytest.mark.parametrize(
    ("way", "first_box"),
    [("stands", "Bo 13, Ann 12, Cy 6 down, Di 2"), ("out", "Bo 8, Ann 7, Cy 6 down")],
)
def test_the_organiser_says_whether_a_leavers_matches_stand(boss, way, first_box):
    start(boss)
    play_the_example()
    move(boss, admin_page(boss), "Di", way)
    assert table()[0] == first_box
    assert "My matches to play" not in words(phone_of("Cy").get("/me/"))
    undo(boss, Edit.objects.filter(changes__kind="event").latest("id"))
    assert table()[0] == "Bo 13, Ann 12, Cy 6, Di 2 down"


def test_the_points_are_the_clubs_own_and_pass_to_the_next_cycle(boss):
    page = start(boss, game="Chess")
    points = {"1-0 0": 3, "1-0 1": 1, "level 0": 2, "walkover 0": 3, "walkover 1": 0}
    assert "can’t get more" in words(send(boss, page, points=1, **points | {"1-0 1": 4}))
    send(boss, page, points=1, **points)
    ann = phone_of("Ann")
    tap_score(ann, "Bo", "I won")
    tap_score(ann, "Cy", "Draw")
    assert table()[0] == "Ann 5, Cy 2, Bo 1, Di 0"
    press(boss, admin_page(boss), "Next cycle")
    assert events.drafts()[0].points == {"1-0": [3, 1], "level": [2, 2], "walkover": [3, 0]}


@pytest.mark.parametrize(
    ("pasted", "boxes"),
    [
        ("1. hal\n2. Gus\n3) Ann\nBo\t1500\nCy\nDi", ["Hal Gus Ann", "Bo Cy Di"]),
        ("Box 1\nHal\nGus\n\nBox 2:\nAnn\nBo\nCy\nDi\n", ["Hal Gus", "Ann Bo Cy Di"]),
        ("Hal\n\nGüs\n\nAnn\n", ["Hal Gus Ann"]),
    ],
)
def test_boxes_are_drafted_from_a_pasted_list(boss, pasted, boxes):
    draft(boss, order="list", pasted=pasted, box_size=3)
    assert drawn() == boxes


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"order": "list", "pasted": "Ann\nZed"}, "No active player is called: Zed."),
        ({"order": "list", "pasted": "Ann\nBo\nann"}, "In the list twice: ann."),
        ({"order": "list"}, "Paste from 2 to 200 names."),
        ({"ends_on": "2026-02-01"}, "a last day that is not before it"),
        ({"ends_on": ""}, "a last day that is not before it"),
    ],
)
def test_a_league_that_cannot_be_drafted_says_why(boss, sent, error):
    assert error in words(draft(boss, **sent))
    assert not events.drafts()


def test_box_matches_move_no_rung_and_the_rungs_can_give_the_boxes(boss, settings):
    fix(settings, CHALLENGE_REACH="3")
    for a, b in (("Di", "Cy"), ("Bo", "Ann"), ("Bo", "Ann")):
        play(a, b, game="Squash")
    rungs = [row["player"] for row in board("/challenge/")["rows"]]
    start(boss, "Ann", "Bo", "Cy", "Di", order="rungs")
    assert drawn(Events().all[0]) == [" ".join(rungs)] == ["Di Cy Bo Ann"]
    match("Ann", "Di", "3-0")
    assert [row["player"] for row in board("/challenge/")["rows"]] == rungs
    assert "Ann" in words("/challenge/").partition("Bo")[2]


def test_publishing_is_not_undone_from_under_a_result(boss):
    start(boss)
    publishing = Edit.objects.latest("id")
    result = match("Ann", "Bo", "3-0")
    undo(boss, publishing)
    assert not events.drafts()
    undo(boss, Edit.objects.get(changes__kind="result", changes__row_id=result.pk))
    undo(boss, publishing)
    assert drawn() == ["Ann Bo Cy Di", "Eli Fay Gus Hal"]


def test_a_merged_or_retired_player_leaves_no_stray_fixture(boss):
    start(boss)
    players.merge(None, player("Hal"), player("Ann"))
    edit_player("Gus", retired=True)
    assert table() == ["Ann 0, Bo 0, Cy 0, Di 0", "Eli 0, Fay 0, Gus 0"]
    assert "0 of 7" in words("/events/boxes-mar-2026/")


def test_the_readers_box_is_first_and_the_wall_and_the_frame_have_every_grid(boss):
    start(boss)
    play_the_example()
    own = words(phone_of("Hal").get("/events/boxes-mar-2026/"))
    assert own.index("Box 2") < own.index("Box 1")
    assert 'value="event=boxes"' in boss.get("/admin/embed/").text
    days = (date(2026, 3, 31) - clock.today() + timedelta(1)).days
    for page in ("/events/boxes-mar-2026/", "/tv/?event=boxes", "/embed/?event=boxes"):
        assert "2 Fay 1–3 3–0 7" in words(page)
        assert f"{days} days left" in words(page)


def test_only_an_opponent_sees_how_to_reach_a_player(boss):
    start(boss)
    ann, line = phone_of("Ann"), "<b>07700 900123"
    assert "Keep it to" in words(ann.post("/me/contact/", {"contact": "1" * 121}, follow=True))
    ann.post("/me/contact/", {"contact": line})
    bo, eli = phone_of("Bo"), phone_of("Eli")
    assert "&lt;b&gt;07700" in bo.get("/me/").text
    elsewhere = [
        eli.get("/me/").text,
        *(bo.get(page).text for page in ("/events/boxes-mar-2026/", "/players/ann/", "/embed/")),
        boss.get(f"/admin/trail/edit/{Edit.objects.filter(action='change').get().pk}/change/").text,
        command("export_results"),
    ]
    assert not [text for text in elsewhere if "07700" in text]

    edit_player("Ann", public_name="A.")
    assert "07700" not in bo.get("/me/").text
    anonymising.anonymise(None, player("Ann"))
    assert "07700" not in str([*Player.objects.values(), *Edit.objects.values("changes__after")])


def test_a_challenger_sees_how_to_reach_those_above(settings):
    fix(settings, CHALLENGE_REACH="1")
    play("Ann", "Bo")
    play("Bo", "Cy")
    phones = {name: phone_of(name) for name in ("Ann", "Bo", "Cy")}
    phones["Ann"].post("/me/contact/", {"contact": "at the bar"})
    assert "at the bar" in words(phones["Bo"].get("/me/"))
    assert "at the bar" not in words(phones["Cy"].get("/me/"))


def test_a_club_with_no_boxes_sees_nothing_of_them():
    play("Ann", "Bo")
    page = words(phone_of("Ann").get("/me/"))
    assert not [text for text in ("reach me", "Away", "matches to play") if text in page]
    assert "box" not in command("export_results")


@pytest.mark.parametrize(("opponent", "is_asked"), [("Bo", True), ("Di", False)])
def test_a_page_from_before_the_next_cycle_reports_to_its_own(
    boss, time_machine, opponent, is_asked
):
    start(boss)
    time_machine.move_to(clock.at(date(2026, 4, 1)))
    ann = phone_of("Ann")
    old_page = ann.get("/me/")
    press(boss, move(boss, press(boss, admin_page(boss), "Next cycle"), "Di", "2"), "Publish")

    page = tap_score(ann, opponent, "I won 3–1", old_page)
    assert ("Check the tick" in words(page)) == is_asked
    if is_asked:
        assert f"my game in {APRIL}" in words(page)
        ann.post("/me/", filled(page) | {"opponent": player(opponent).pk, "outcome": "1"})
    assert list(Match.objects.values_list("event", "score")) == [(MARCH, "3-1")]


def test_an_opponent_objects_to_the_score_alone_and_the_next_draft_says_that_it_waits(boss):
    start(boss)
    ann, bo = phone_of("Ann"), phone_of("Bo")
    tap_score(ann, "Bo", "I won 3–1")
    press(bo, bo.get(f"/me/results/{Match.objects.get().pk}/"), "Ann beat Bo 3-2")
    assert "still disputed" in words(press(boss, admin_page(boss), "Next cycle"))
    respond(ann, Match.objects.get(), "accept")
    assert table()[0] == "Ann 5, Bo 3, Cy 0, Di 0"


def test_a_fresh_draft_after_a_late_result_keeps_joiners_and_leavers(boss):
    start(boss)
    play_the_example()
    page = move(boss, press(boss, admin_page(boss), "Next cycle"), "Gus", "out")
    send(boss, page, join="", **{"join-player": player("Ivy").pk, "join-box": 2})
    assert f"{APRIL} is a draft" in words(boss.get("/admin/"))
    match("Fay", "Hal", "3-0")
    page = press(boss, boss.get(page.wsgi_request.path), "Draft it afresh")
    assert drawn() == ["Bo Ann Cy Fay", "Di Eli Hal Ivy"]
    assert (page.context["title"], "has changed" in words(page)) == (APRIL, False)


def test_a_player_who_changes_box_leaves_their_matches_behind(boss):
    start(boss)
    play_the_example()
    assert "only matches with that box count" in words(move(boss, admin_page(boss), "Bo", "2"))
    assert table() == ["Ann 7, Cy 5, Di 0 down", "Eli 7 up, Fay 7, Hal 5, Gus 1, Bo 0"]
