import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ladder.models import Match, Player
from ladder.trail.models import Edit
from tests.club import by_name, command, filled, import_text, play, words
from tests.environment import fix
from tests.ladder.admin.using import ticked, undo
from tests.ladder.importing.shapes import SAMPLES, workbook

IMPORT = "/admin/import/"
SHEET = (
    "Date,Winner,Loser,Score,Venue\n2025-03-04,Ada,Chloé,11-9,Hall\n2025-03-05,Bo,Cloé,11-2,Hall\n"
)


@pytest.fixture(autouse=True)
def a_named_game(settings):
    fix(settings, GAMES="General")


def upload(client, data):
    return client.post(IMPORT, {"file": SimpleUploadedFile("club.csv", data)})


def press(client, page, button="update", **answers):
    return client.post(IMPORT, filled(page) | answers | {button: ""}, follow=True)


def test_the_preview_tells_all_and_saves_nothing(boss):
    text = words(boss.post(IMPORT, {"text": SHEET}))
    for told in (
        "4 March 2025: Ada beat Chloé 11-9",
        "4 new players",
        "“Cloé” is Chloé",
        "Ignored columns: Venue",
        "standings afterwards",
    ):
        assert told in text
    assert not Player.objects.exists()
    assert not Edit.objects.exists()


def test_confirming_twice_imports_once_and_undo_takes_all_of_it_back(boss):
    preview = boss.post(IMPORT, {"text": SHEET})
    for _ in range(2):
        assert "Undo this import" in words(press(boss, preview, "confirm", add_repeats="on"))
    assert (Match.objects.count(), Player.objects.count()) == (2, 4)
    undo(boss)
    assert (Match.objects.count(), Player.objects.count()) == (0, 0)


def test_a_changed_answer_is_previewed_before_it_is_saved(boss):
    again = press(boss, boss.post(IMPORT, {"text": SHEET}), "confirm", new_game="Pool")
    assert "nothing is saved yet" in words(again)
    press(boss, again, "confirm")
    assert Match.objects.filter(game="Pool").count() == 2


def test_a_ticked_spelling_needs_no_second_preview(boss):
    press(boss, boss.post(IMPORT, {"text": SHEET}), "confirm", same="Cloé\tChloé")
    assert set(by_name()) == {"Ada", "Bo", "Chloé"}


def test_unknown_columns_are_asked_with_a_suggestion(boss):
    asked = upload(boss, (SAMPLES / "ask-columns.csv").read_bytes())
    assert 'name="confirm"' not in asked.text
    press(boss, press(boss, asked), "confirm")
    assert [str(one) for one in Match.objects.order_by("id")] == [
        "Ada beat Björn Müller",
        "Björn Müller beat Chloé",
    ]


def test_each_question_has_its_field(boss):
    rows = [["Date", "Winner", "Loser"], ["03/04", "Ada", "Bo"]]
    page = upload(boss, workbook("xlsx", {"Spring": rows, "Autumn": rows}))
    for question, answer in {
        "several sheets": {"sheet": "Autumn"},
        "more than one order": {"date_order": "day-first"},
        "no year": {"first_year": "2025"},
    }.items():
        assert question in words(page)
        page = press(boss, page, **answer)
    assert "3 April 2025: Ada beat Bo" in words(page)


def test_bad_lines_block_the_import_can_be_downloaded_and_can_be_skipped(boss):
    preview = upload(boss, (SAMPLES / "bad-rows.csv").read_bytes())
    assert "Nothing was saved" in words(press(boss, preview, "confirm"))
    lines = press(boss, preview, "bad_lines").text.splitlines()
    assert (len(lines), lines[-1]) == (
        7,
        "2025-03-18,Björn Müller,,Björn Müller,Line 8: There is no opponent.",
    )
    assert "Bad lines skipped: 6" in words(press(boss, preview, "confirm", skip_bad_rows="on"))
    assert Match.objects.count() == 2


def test_a_file_too_large_for_a_request_is_sent_to_the_command(boss):
    for data in (b"x" * 5_000_001, b"a,b\n" * 50_002):
        assert "Use the import_results command" in words(upload(boss, data))


def test_the_admins_export_is_the_commands(boss):
    play("Ada", "Bo", notes="private")
    assert boss.get("/admin/export/").text == command("export_results")


def test_the_preview_shows_each_group_and_takes_the_answers(boss):
    rows = [
        f"2025-03-0{day},{pair}" for day, pair in enumerate(["A,B", "C,D", "B,C", "D,A"] * 2, 1)
    ]
    import_text("\n".join(["Date,Winner,Loser", *rows]))
    rows[1], rows[4] = "2025-03-02,D,C", "2025-03-20,A,E"
    page = boss.post(IMPORT, {"text": "\n".join(["Date,Winner,Loser", *rows[:-1]])})
    for told in (
        "2 March 2025: C beat D → 2 March 2025: D beat C",
        "The same game?",
        "stay here: 2",
    ):
        assert told in words(page)
    assert "Nothing was saved" in words(press(boss, page, "confirm"))
    done = press(boss, page, "confirm", delete_gone="on", **{"line-6": "changed"})
    assert "Results imported: 0. Corrected: 2." in words(done)
    assert Match.objects.count() == 7


def test_a_misspelt_winner_can_be_accepted_in_the_preview(boss):
    page = boss.post(IMPORT, {"text": "Date,A,B,Winner\n2025-03-04,Ada,Chloé,Cloé"})
    done = press(boss, press(boss, page, **ticked(page, "same")), "confirm")
    assert str(Match.objects.get()) == "Chloé beat Ada"
    assert 'href="/?game=General"' in done.text


def test_pasted_text_outlasts_a_refusal_and_can_be_mended_in_the_preview(boss):
    page = boss.post(IMPORT, {"text": SHEET})
    broken = SHEET.replace("Ada", '"Ada')
    assert filled(press(boss, page, text=broken))["text"] == [broken]
    mended = press(boss, page, "confirm", text=SHEET.replace("Cloé", "Di"))
    assert not Match.objects.exists()
    press(boss, mended, "confirm")
    assert "Di" in by_name()


def test_downloaded_bad_lines_carry_the_dates_that_they_took(boss):
    page = boss.post(IMPORT, {"text": "Date,Winner,Loser\n14/03/2025,Ada,Bo\n,Cy,Cy"})
    assert press(boss, page, "bad_lines").text.splitlines()[1].startswith("2025-03-14,Cy,Cy,")


def test_a_tabs_name_is_offered_as_the_game_and_the_encoding_can_be_changed(boss):
    for game in ("Chess", "Go"):
        play("Ada", "Bo", game=game)
    asked = upload(
        boss, workbook("xlsx", {"Pool": [["Date", "Winner", "Loser"], ["2025-03-04", "A", "B"]]})
    )
    assert "1 in Pool" in words(press(boss, asked))
    page = press(boss, upload(boss, (SAMPLES / "hard/polish.csv").read_bytes()), game="Go")
    assert '<select name="encoding"' in page.text
    assert "Paweł Dąb" in words(press(boss, page, encoding="windows-1250"))
