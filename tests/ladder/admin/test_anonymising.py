"""An anonymised name stays away."""

from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection

from ladder.club.event_list import Events
from ladder.club.events import Event
from ladder.events import trf
from ladder.models import Match, Player
from ladder.recording import events, players, rungs
from ladder.trail.models import Change, Edit
from tests.club import command, edit_player, import_text, play, player, round_robin
from tests.environment import fix
from tests.ladder.admin.using import act, change, delete, record, undo
from tests.ladder.api.calling import TOKEN, post
from tests.ladder.importing.shapes import table_of
from tests.ladder.reporting.playing import phone_of, report, respond
from tests.ladder.tonight.running import start

SHEET = "Date,Winner,Loser\n2026-03-01,Zelda,Bo\n2026-03-02,Bo,Zelda\n"


def anonymise(boss, name):
    act(boss, "anonymise", [player(name)], confirmed="")


def names():
    return {one.name for one in Player.objects.all() if not one.erased_names}


def test_a_row_that_was_skipped_as_recorded_does_not_bring_the_name_back(boss):
    record(boss, "Zelda", "Bo", day="2026-03-01")
    record(boss, "Bo", "Zelda", day="2026-03-02", other_than=10**8)
    assert "Imported 0" in import_text(SHEET)
    delete(boss, Match.objects.latest("id"))
    anonymise(boss, "Zelda")
    assert "Imported 0" in import_text(SHEET)
    assert names() == {"Bo"}


def test_a_grown_sheet_with_its_game_left_blank_does_not_bring_the_name_back(boss):
    round_robin(game="Darts")
    import_text(SHEET, "--game=Pool")
    anonymise(boss, "Zelda")
    import_text(SHEET + "2026-03-03,Bo,Cy\n")
    assert "Zelda" not in names()


def test_an_import_that_is_undone_and_made_again_does_not_bring_the_name_back(boss):
    import_text(SHEET)
    anonymise(boss, "Zelda")
    undo(boss, Edit.objects.get(action="import"))
    import_text(SHEET)
    assert names() == {"Bo"}


def test_an_undated_sheet_does_not_bring_the_name_back(boss):
    play("Zelda", "Bo", on="2026-03-01")
    anonymise(boss, "Zelda")
    import_text("Winner,Loser\nZelda,Bo", "--date=2026-03-08")
    assert names() == {"Bo"}


def test_a_report_in_ascii_does_not_bring_the_name_back(boss):
    play("Zoë Fitz", "Bo", event="Cup", round=1)
    (event,) = Events().all
    report = trf.write(event, table_of(event))
    anonymise(boss, "Zoë Fitz")
    assert "Imported 0" in import_text(report)
    assert names() == {"Bo"}


def test_a_later_namesake_is_a_new_player_who_gets_none_of_the_old_rows(boss):
    play("Zelda", "Bo", on="2026-03-01")
    play("Bo", "Zelda", on="2026-03-02")
    anonymise(boss, "Zelda")
    for added in (1, 0):
        assert f"Imported {added}" in import_text(SHEET + "2026-03-15,Zelda,Bo\n")
    assert str(Match.objects.latest("id")) == "Zelda beat Bo"


@pytest.mark.parametrize(
    ("name", "note", "left"),
    [
        ("Zoë Fitz", "by zoe  FITZ\nand Zoe\u0308\nFitz", "by X\nand X"),
        ("李雷", "今天李雷记分", "今天X记分"),
        ("Ann", "和Ann一起, not Anna or Joann", "和X一起, not Anna or Joann"),
        ("Guest 1", "Guest 1 and Guest 12", "X and Guest 12"),
    ],
)
def test_the_name_leaves_other_results_notes_however_it_is_spaced(boss, name, note, left):
    play("Cy", "Di", notes=note)
    alias = f"Former player {player(name).pk}"
    anonymise(boss, name)
    assert Match.objects.get().notes == left.replace("X", alias)


@pytest.mark.parametrize("file", ["zelda_fitz.csv", "ZeldaFitz2026.csv", "from-zelda.csv"])
def test_the_name_leaves_the_names_of_imported_files(boss, tmp_path, file):
    (tmp_path / file).write_text(SHEET.replace("Zelda", "Zelda Fitz"))
    command("import_results", tmp_path / file)
    anonymise(boss, "Zelda Fitz")
    assert "Former player" in (source := Edit.objects.get(action="import").source)
    assert "zelda" not in source.lower()


@pytest.mark.django_db(transaction=True)
def test_the_name_is_in_none_of_sqlites_files(boss):
    import_text(SHEET)
    anonymise(boss, "Zelda")
    database = Path(connection.settings_dict["NAME"])
    for file in database.parent.glob(f"{database.name}*"):
        assert b"zelda" not in file.read_bytes().lower()
    assert names() == {"Bo"}


def test_the_name_leaves_a_sheets_rows_and_the_sheet_does_not_bring_it_back(boss):
    sheet = (
        "played_at,player_a,player_b,result,score\n"
        "2026-03-01,Bo,Derek Brown,1,6-1 Derek Brown retired"
    )
    import_text(sheet)
    anonymise(boss, "Derek Brown")
    assert "Imported 0 results." in import_text(sheet)
    assert "Derek" not in str([*Match.objects.values(), *Change.objects.values()])


def test_no_table_holds_the_name(boss, settings, tmp_path):
    name = "Zelda Quill"
    fix(settings, API_TOKEN=TOKEN, CHALLENGE_REACH="3")
    sheet = tmp_path / "from zelda.csv"
    sheet.write_text(
        "Date,White,Black,Result,Score,Variant,Notes,Zelda Quill's column\n"
        f"2026-03-01,{name},Bo,1-0,6-1 {name} served,,,x\n"
        f"2026-03-02,Bo,Cy,{name} decides,,{name},{name} watched,x\n"
    )
    command("import_results", sheet, "--game=Chess", "--means", f"{name} decides=draw")
    post("key", player_a=name, score=f"3-1 to {name}")
    phone = phone_of(name)
    report(phone, "won", "Cy", score=f"2-0 {name}")
    report(phone_of("Di"), "won", name, score=f"5-0 against {name}")
    respond(phone, Match.objects.latest("id"), "dispute", claim="0")
    delete(boss, Match.objects.earliest("id"))
    rungs.set_order(None, "Chess", [player("Bo"), player(name)])
    change(boss, player(name), name="Zelda Quill-Hart", public_name="Zelda Q")
    edit_player("Zelda Quill-Hart", surname="Quill-Hart", fide_id="40012345678")
    players.merge(None, player("Zelda Quil"), player("Zelda Quill-Hart"))
    events.start(None, Event("Cup", "Chess", arbiter=f"IA {name}"))
    events.start(None, Event("Shield", "Chess", arbiter="Quill, Zelda"))
    start(boss, "Zelda Quill-Hart", "Bo")
    assert len(tables_holding("zelda")) == 5
    anonymise(boss, "Zelda Quill-Hart")
    assert tables_holding("zelda") == tables_holding("quil") == tables_holding("40012345678") == []


def tables_holding(word):
    found = []
    for model in apps.get_models(include_auto_created=True):
        rows = [*model._base_manager.values_list()]
        if model is Session:
            rows += [session.get_decoded() for session in Session.objects.all()]
        if word in str(rows).lower() and not model._meta.proxy:
            found.append(model._meta.db_table)
    return found
