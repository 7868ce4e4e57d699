"""Writing an event as FIDE's TRF."""

import random

import pytest

from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import pairing, trf
from ladder.models import Match, Player
from ladder.recording import events, fixtures
from ladder.trail.models import Edit
from tests.club import (
    board,
    bye,
    command,
    edit_player,
    filled,
    forget_everything,
    import_text,
    play,
    player,
    words,
)
from tests.ladder.admin.using import undo
from tests.ladder.events.checking import assert_gacrux_agrees
from tests.ladder.events.running import new_event, withdraw
from tests.ladder.importing.shapes import table_of, tables

NAMES = ("Åsa Öberg", "Bo", "Zoë van der Berg", "李 娜", "Łukasz Żak", "Ed Bye", "=Flo", "Gus II")
LONG = "Wolfeschlegelsteinhausenbergerdorff"


def written():
    (event,) = Events().all
    return trf.write(event, table_of(event))


def test_everything_stands_in_its_column():
    edit_player("Ada Quill", start_ratings={"General": 1850.4}, fide_id="400123")
    edit_player("Bo", start_ratings={"General": -5}, federation_id="123456")
    cup = {"event": "Cup\n001 2026"}
    play("Bo", "Ada Quill", 0, on="2026-03-04", round=1, white="a", **cup)
    bye("Cy", on="2026-03-04", round=1, **cup)
    bye("Di", on="2026-03-04", round=1, **cup)
    play("Ada Quill", "Cy", 0.5, on="2026-03-11", round=2, ranked=False, **cup)
    bye("Bo", 0.5, on="2026-03-12", round=2, **cup)
    play("Cy", "Bo", round=3, walkover=True, white="b", **cup)
    bye("Di", 0, round=3, **cup)
    bye("Di", 0.5, round=4, **cup)
    bye("Ed", 0.5, round=4, **cup)
    lines = written().split("\r\n")
    assert lines[:6] == [
        *("012 Cup 001 2026", "042 2026/03/04", "052 2026/03/18", "062 4", "072 1"),
        "092 Individual: Swiss-System",
    ]
    assert lines[6:14] == [
        "132" + " " * 88 + "26/03/04  26/03/11  26/03/18",
        *("142 3", "152 B", "162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0", "192 CUSTOM_SWISS"),
        *("202 DE,BH/C1,BH,SB", "XXR 3", f"{trf.NO_COLOURS} 2/1"),
    ]
    assert [line[:68].rstrip() for line in lines[14:]] == [
        "001    1      Quill, Ada                        1850          400123",
        *("001    2      Bo", "001    3      Cy", "001    4      Di", ""),
    ]
    assert [line[80:] for line in lines[14:18]] == [
        " 1.5    2     2 b 1     3 w D          ",
        " 0.5    4     1 w 0  0000 - H     3 w -",
        " 2.5    1  0000 - U     1 b D     2 b +",
        " 1.0    3  0000 - F            0000 - Z",
    ]


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([("A & B", "C & D", {})], "can’t hold doubles"),
        ([("A", "B", {"round": 1}), ("C", "A", {"round": 1})], "A has two results in round 1"),
        ([("A", "B", {"disputed": True})], "game of A in round 1 is postponed or disputed"),
        ([(f"Ann {LONG}", f"Bo {LONG}", {})], "would have the same name"),
        ([("José", "Jose", {})], "would have the same name"),
        ([("Ann Hall", "Hall, Ann", {})], "would have the same name"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(games, cause):
    for a, b, fields in games:
        play(a, b, event="Cup", **fields)
    with pytest.raises(trf.Unwritable, match=cause):
        written()


def play_an_event(chance):
    names = chance.sample(NAMES, chance.randint(3, len(NAMES)))
    for number in range(1, chance.randint(2, 6)):
        present = chance.sample(names, chance.randint(len(names) - 2, len(names)))
        while present:
            fields = {
                "event": "Coupe d’été – Ærø",
                "round": number if chance.random() < 0.8 else None,
                "on": f"2026-03-{number * 3 + chance.randint(0, 4):02}",
            }
            if len(present) == 1 or chance.random() < 0.2:
                bye(present.pop(), chance.choice((0, 0.5, 1)), **fields)
                continue
            result = chance.choice((0, 0.5, 1))
            fields["walkover"] = result != 0.5 and chance.random() < 0.25
            fields["ranked"] = fields["walkover"] or chance.random() < 0.9
            play(
                present.pop(), present.pop(), result, white=chance.choice(["a", "b", ""]), **fields
            )


def in_ascii(by_event):
    (rows,) = by_event.values()
    return {trf.in_ascii(name): row for (name,), row in rows.items()}


def facts():
    names = ("id", "played_at", "player_a", "player_b", "result", "white", "ranked", "event")
    return list(Match.with_byes.order_by("id").values_list(*names))


@pytest.mark.parametrize("seed", range(12))
def test_a_report_reads_back_to_the_same_table_and_doubles_nothing(seed):
    play_an_event(random.Random(seed))
    if seed % 2:
        # The results then belong to a sheet, which the report is taken for.
        exported = command("export_results")
        forget_everything()
        import_text(exported)
    before, stored, report = tables(), facts(), written()
    assert report.isascii()
    import_text(report)
    assert (tables(), facts()) == (before, stored)
    forget_everything()
    import_text(report)
    assert in_ascii(tables()) == in_ascii(before)
    assert import_text(report).endswith("Imported 0 results.\n")


def test_a_name_that_was_cut_still_finds_its_player():
    play(f"Ann {LONG}", "Hall, Bo", event="Cup", round=1)
    assert import_text(written()).endswith("Imported 0 results.\n")


@pytest.mark.parametrize(
    ("name", "surname", "expected"),
    [
        ("María José de la Cruz", "de la Cruz", "de la Cruz, Maria Jose"),
        ("María José de la Cruz", "", "Maria Jose de la Cruz"),
        ("Søren Ærø", "", "Aero, Soren"),
        ("Li Na", "Li", "Li, Na"),
        ("Hall, Ann", "", "Hall, Ann"),
        ("Bo", "Bo", "Bo"),
    ],
)
def test_a_name_is_written_surname_first_and_found_again(name, surname, expected):
    edit_player(name, surname=surname)
    play(name, "Zed", event="Cup", round=1)
    assert f"      {expected:33} " in written()
    assert import_text(written()).endswith("Imported 0 results.\n")
    assert Player.objects.count() == 2


def test_a_gap_in_the_rounds_is_closed_and_doubles_nothing():
    play("Ada", "Bo", event="Cup", round=1)
    play("Cy", "Ada", event="Cup", round=999)
    assert_gacrux_agrees(written(), board("/events/cup/")["rows"])
    assert import_text(written()).endswith("Imported 0 results.\n")
    assert [match.round for match in Match.objects.in_replay_order()] == [1, 999]


def cup():
    return Events().called("Cup", "Chess")


def start_cup(names, **fields):
    entrants = [player(name).pk for name in names]
    events.start(None, Event("Cup", "Chess", entrants=entrants, **fields))


def play_a_round(chance, walkovers=0):
    draft = pairing.draft(rounds := Rounds.of(cup()), rounds.next, (), has_colours=True)
    fixtures.add_round(None, cup(), pairing.pair(draft))
    names = dict(Player.objects.values_list("id", "name"))
    for at, (round_, a, b, _has_colours) in enumerate(Rounds.of(cup()).open_fixtures):
        walkover = at < walkovers
        result = chance.choice((0, 1) if walkover else (0, 0.5, 1))
        fields = {"event": "Cup", "game": "Chess", "round": round_, "white": "a"}
        play(names[a], names[b], result, walkover=walkover, **fields)


@pytest.mark.parametrize(
    ("seed", "tie_breaks"), [(0, []), (1, ["sonneborn_berger", "buchholz", "buchholz_cut"])]
)
def test_gacrux_agrees_with_a_swiss_that_was_paired_here(seed, tie_breaks):
    chance, booking = random.Random(seed), {"event": "Cup", "game": "Chess"}
    names = chance.sample([*NAMES, "José de la Cruz", "Ida"], 10)
    start_cup(names, kind="swiss", rounds=5, tie_breaks=tie_breaks, city="Málaga", arbiter="Zoë")
    bye(names[0], 0.5, round=1, **booking)
    bye(names[1], 1, round=3, **booking)
    play_a_round(chance)
    events.enter(None, cup(), player("Late Comer").pk)
    play_a_round(chance, walkovers=1)
    assert_gacrux_agrees(written(), board("/events/cup/")["rows"])
    events.withdraw(None, cup(), player(names[2]).pk)
    for _round in range(3):
        play_a_round(chance)
    assert all(part in written() for part in ("192 FIDE_DUTCH", "- H", "- U", "- F", " +"))
    assert_gacrux_agrees(written(), board("/events/cup/")["rows"])


@pytest.mark.parametrize("size", [5, 6])
def test_gacrux_agrees_with_an_all_play_all(size):
    chance = random.Random(size)
    start_cup(NAMES[:size], kind="all-play-all")
    while Rounds.of(cup()).has_next:
        play_a_round(chance, walkovers=Rounds.of(cup()).next == 2)
    assert "202 DE,SB,WIN" in written()
    assert_gacrux_agrees(written(), board("/events/cup/")["rows"])


PAGE, FILE = "/admin/events/cup/trf/", "/events/cup/?format=trf"
ANSWERS = {"city": "Málaga", "federation": "esp ", "arbiter": "Zoë Fitz"}


def answer(client, page=PAGE, **answers):
    return client.post(page, filled(client.get(page)) | ANSWERS | answers, follow=True)


def test_the_first_download_asks_for_what_a_federation_needs(boss):
    edit_player("Ada Quill", fide_id="400123")
    edit_player("Bo van Dam", federation_id="123456")
    play("Ada Quill", "Bo van Dam", event="Cup", game="Chess")
    assert PAGE in boss.get("/events/cup/").text
    page = boss.get(PAGE)
    assert "no FIDE id Bo van Dam Players whose surname is not known Bo van Dam" in words(page)
    assert FILE not in page.text
    edits = Edit.objects.count()
    assert FILE not in answer(boss, federation="Spain").text
    assert FILE in answer(boss).text
    assert Edit.objects.count() == edits + 1
    assert {"022 Malaga", "032 ESP", "102 Zoe Fitz"} < {*boss.get(FILE).text.splitlines()}
    answer(boss, city="Ronda")
    assert "022 Ronda" in boss.get(FILE).text
    undo(boss)
    assert "022 Malaga" in boss.get(FILE).text


def test_the_latest_events_answers_are_offered(boss):
    for day, name in enumerate(("Old", "Open", "Cup"), 10):
        play("Ada", "Bo", on=f"2026-03-{day}", event=name, game="Chess")
    answer(boss, "/admin/events/open/trf/", city="Ronda")
    answer(boss, "/admin/events/old/trf/")
    assert filled(boss.get(PAGE))["city"] == ["Ronda"]
    assert "022" not in boss.get(FILE).text


def test_the_page_says_why_there_is_no_file(boss):
    play("Ada", "Bo", event="Cup", game="Chess", disputed=True)
    page = answer(boss)
    assert "is postponed or disputed" in words(page)
    assert FILE not in page.text


def test_a_report_is_offered_only_for_chess_and_to_an_admin(boss, scorekeeper):
    play("Ada", "Bo", event="Cup", game="Go")
    assert "TRF" not in words(boss.get("/events/cup/"))
    assert [client.get(PAGE).status_code for client in (boss, scorekeeper)] == [404, 403]
    assert "012 Cup" in boss.get(FILE).text


def test_entrants_who_are_yet_to_play_are_asked_for_their_ids(boss):
    edit_player("Ada Quill", fide_id="400123")
    new_event(boss, "Ada Quill", "Bo Dam", "Cy Young", "Di Gone")
    withdraw(boss, "Di Gone")
    assert "Players with no FIDE id Bo Dam , Cy Young City" in words(boss.get(PAGE))
