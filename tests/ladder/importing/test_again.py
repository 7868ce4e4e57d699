"""Importing a sheet that the club has seen before, and the round trip."""

from datetime import timedelta

import pytest
from django.core.management import CommandError

from ladder.models import Match, Player
from ladder.models.records import Result
from ladder.recording import editing
from ladder.trail.models import Edit
from tests.club import (
    NOW,
    command,
    everything,
    forget_everything,
    import_text,
    play,
    player,
    round_robin,
)
from tests.factories import PlayerFactory
from tests.ladder.admin.using import act, change, delete, record, undo

SHEET = (
    "Date,Winner,Loser\n2026-03-01,Ada,Bo\n2026-03-01,Ada,Bo\n2026-03-02,Cy,Bo\n2026-03-03,Di,Cy\n"
)


def test_the_same_file_adds_nothing_unless_asked():
    import_text(SHEET)
    assert "Already recorded, so left out: 4" in import_text(SHEET)
    assert (Match.objects.count(), Edit.objects.count()) == (4, 1)
    import_text(SHEET, "--add-repeats")
    assert Match.objects.count() == 8


def test_a_grown_sheet_adds_only_its_new_rows_whatever_was_done_here(boss):
    import_text(SHEET)
    first, second, third, _fourth = Match.objects.order_by("id")
    change(boss, first, outcome="0", played_at="2026-02-01T10:00", game="Pool")
    delete(boss, second)
    change(boss, player("Cy"), name="Cyrus")
    act(boss, "merge", [player("Di"), player("Diana")], keep=player("Diana").pk)
    act(boss, "mark_casual", [third])
    output = import_text(SHEET + "2026-03-01,Ada,Bo\n2026-03-04,Cy,Di\n")
    assert "left out: 4" in output
    assert [str(one) for one in Match.objects.order_by("id")[3:]] == [
        "Ada beat Bo",
        "Cyrus beat Diana",
    ]
    assert Player.objects.count() == 4


def test_a_row_entered_by_hand_is_recorded_even_once_corrected(boss):
    record(boss, "Ada", "Bo")
    sheet = "Date,A,B,Result\n2026-03-20,Bo,Ada,0\n"
    assert "Imported 0" in import_text(sheet)
    change(boss, Match.objects.get(), outcome="0.5")
    assert "Imported 0" in import_text(sheet)


def test_another_time_or_game_is_another_result(time_machine):
    import_text("Date,Winner,Loser\n2026-03-01 10:00,Ada,Bo", "--game=Chess")
    import_text("Date,Winner,Loser\n2026-03-01 11:00,Ada,Bo", "--game=Chess")
    time_machine.shift(timedelta(minutes=61))
    import_text("Date,Winner,Loser\n2026-03-01 11:00,Ada,Bo", "--game=Go", "--same-sheet=no")
    assert Match.objects.count() == 3


def test_an_undated_sheet_may_grow_and_another_one_is_new():
    sheet = "Winner,Loser\nAda,Bo\nCy,Di\n"
    import_text(sheet, "--date=2026-03-01")
    assert "Imported 1 result " in import_text(sheet + "Ada,Bo\n", "--date=2026-03-08")
    assert "Imported 2" in import_text("Winner,Loser\nAda,Bo\nDi,Bo\n", "--date=2026-03-15")


def test_an_undated_sheet_may_be_mended_in_the_middle():
    sheet = "Ada,Bo\nCy,{}\nCy,Bo\nAda,Cy\nDi,Cy\n"
    import_text("Winner,Loser\n" + sheet.format(""), "--date=2026-03-01", "--skip-bad-rows")
    import_text("Winner,Loser\n" + sheet.format("Di"), "--date=2026-03-01")
    assert Match.objects.count() == 5


def test_an_undated_sheet_may_grow_at_the_top_week_after_week():
    rows = ["Ada,Bo", "Cy,Di", "Cy,Bo"]
    for day, new in enumerate(["Ada,Cy", "Di,Cy", "Bo,Di", "Di,Ada"], 1):
        rows.insert(0, new)
        import_text("\n".join(["Winner,Loser", *rows]), f"--date=2026-03-0{day}")
    assert Match.objects.count() == 7


def test_of_two_rematches_the_one_with_the_new_score_is_new():
    header, row = "Date,Winner,Loser,Score\n", "2026-03-01,Ada,Bo,11-{}\n"
    import_text(header + row.format(3))
    import_text(header + row.format(9) + row.format(3))
    assert sorted(Match.objects.values_list("score", flat=True)) == ["11-3", "11-9"]


def test_forgetting_to_name_the_game_again_does_not_double_the_file():
    round_robin(game="Darts")
    import_text(SHEET, "--game=Pool")
    assert "Imported 0" in import_text(SHEET)


def test_an_undone_import_can_be_made_again(boss):
    play("Ada", "Eve")
    import_text(SHEET)
    undo(boss)
    assert (Match.objects.count(), Player.objects.count()) == (1, 2)
    assert "Imported 4" in import_text(SHEET)


def test_a_misspelling_is_asked_about_and_then_remembered():
    player("Chloé")
    sheet = "Date,Winner,Loser\n2026-03-01,Cloé,Dev K\n2026-03-01,Dev R,Chloé\n"
    with pytest.raises(CommandError, match="--same=Cloé=Chloé") as asked:
        import_text(sheet)
    assert str(asked.value).count("Who is") == 1
    import_text(sheet, "--same=cloé=Chloé")
    assert "Imported 1 result " in import_text(sheet + "2026-03-02,Cloé,Dev R\n")
    assert Player.objects.count() == 3


def test_an_import_that_dies_half_way_leaves_nothing(monkeypatch):
    def dying(edit, sheet, rows, cells):
        add_rows(edit, sheet, [*rows][:2], [*cells][:2])
        raise KeyboardInterrupt

    add_rows = editing.add_rows
    monkeypatch.setattr(editing, "add_rows", dying)
    with pytest.raises(KeyboardInterrupt):
        import_text(SHEET)
    assert not (Match.objects.exists() or Player.objects.exists() or Edit.objects.exists())


def test_export_then_import_gives_the_same_boards_and_the_same_export():
    PlayerFactory(name="=1+1", ogs_start_rating=-120.5)
    PlayerFactory(name="Draw", retired=True)
    round_robin(["=1+1", "'=x", "-", "Draw", 'A, B & "C"'.replace(" & ", "&"), "李雷"], game="Go")
    play(
        "Bo",
        "-",
        1 / 3,
        NOW - timedelta(microseconds=5),
        score="-1",
        notes="two\r\nlines, é",
        variant="blitz",
    )
    play(
        "Bo", "=1+1", 1, "1872-11-30", score="0-3", board_size=9, handicap=0, moves=0, timeout=True
    )
    play("Bo & -", "Draw & 李雷", 0.5, game="+Pool", ranked=False)
    boards, exported = everything(), command("export_results")
    assert ",'=1+1," in exported
    forget_everything()
    import_text(exported)
    assert command("export_results") == exported
    for data in (boards, after := everything()):
        for row in (
            row for board in list(data.values())[:-1] for row in board["rows"] + board["unranked"]
        ):
            del row["slug"]
    assert after == boards


@pytest.mark.parametrize(
    "note",
    [
        '[Event "x"]\n[White "Ada"]\n\n1. e4',
        "first\n" + "a," * 40,
        "x" * 140_000,
        "\n(;GM[1]\n001 ",
    ],
    ids=["pgn", "commas", "long", "sgf"],
)
def test_an_export_imports_whatever_its_notes_hold(note):
    play("Ada", "Bo", notes=note)
    exported = command("export_results")
    forget_everything()
    import_text(exported)
    assert Match.objects.get().notes == note.strip()


def test_the_trail_has_each_new_result_as_it_is_stored():
    play("Ada", "Cy", on="2026-03-01")
    import_text(SHEET.replace("Loser", "Loser,Notes") + "2026-03-04 19:30,Di,Bo,late")
    changes = Edit.objects.latest("id").changes.of_results()
    stored = {match.pk: Result.of(match) for match in Match.objects.exclude(sheet=None)}
    assert {change.row_id: Result.from_json(change.after) for change in changes} == stored
